package redisstore

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// readConnections is how many pipelines of reads may be under way at once.
	readConnections = 4
	// maxPipeline is the most reads in one pipeline.
	maxPipeline = 1024
	// pipelineTimeout frees a connection on which Redis has fallen silent.
	pipelineTimeout = 5 * time.Second
)

// readPipeline sends the reads that are waiting at the same time in one round trip.
// The library's own automatic pipelining is marked as experimental, so it is not used.
// Any goroutine may call run.
type readPipeline struct {
	client redis.UniversalClient
	// waiting has no buffer, so a read whose caller has given up is never sent.
	waiting chan pendingRead
	ctx     context.Context // ends at stop
	stop    context.CancelFunc
	senders sync.WaitGroup
}

type pendingRead struct {
	command redis.Cmder
	// done is closed once the command holds its result.
	done chan struct{}
}

func startReadPipeline(client redis.UniversalClient) *readPipeline {
	p := &readPipeline{client: client, waiting: make(chan pendingRead)}
	p.ctx, p.stop = context.WithCancel(context.Background())
	for range readConnections {
		p.senders.Go(p.runSender)
	}
	return p
}

// run has Redis carry out a command. After an error, the command must not be looked at.
func (p *readPipeline) run(ctx context.Context, command redis.Cmder) error {
	read := pendingRead{command: command, done: make(chan struct{})}
	select {
	case p.waiting <- read:
	case <-ctx.Done():
		return ctx.Err()
	case <-p.ctx.Done():
		return redis.ErrClosed
	}
	select {
	case <-read.done:
		return command.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *readPipeline) runSender() {
	for {
		select {
		case first := <-p.waiting:
			p.send(p.gather(first))
		case <-p.ctx.Done():
			return
		}
	}
}

// gather returns a read, and as many of those that wait as fit in a pipeline.
func (p *readPipeline) gather(first pendingRead) []pendingRead {
	reads := []pendingRead{first}
	for len(reads) < maxPipeline {
		select {
		case next := <-p.waiting:
			reads = append(reads, next)
		default:
			return reads
		}
	}
	return reads
}

func (p *readPipeline) send(reads []pendingRead) {
	ctx, cancel := context.WithTimeout(p.ctx, pipelineTimeout)
	defer cancel()
	pipeline := p.client.Pipeline()
	for _, read := range reads {
		_ = pipeline.Process(ctx, read.command) // This only queues the command.
	}
	_, err := pipeline.Exec(ctx)
	for _, read := range reads {
		// A refused connection can leave a command with no error of its own, and its
		// empty result must not pass for an answer.
		if err != nil && read.command.Err() == nil {
			read.command.SetErr(err)
		}
		close(read.done)
	}
}

// close closes the client, which interrupts the pipelines that are under way.
func (p *readPipeline) close() error {
	p.stop()
	err := p.client.Close()
	p.senders.Wait()
	return err
}
