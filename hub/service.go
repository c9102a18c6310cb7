// Package hub runs matches, matchmaking and groups on one node of the service.
//
// Every match that is followed here has a hub, which applies commands one at a
// time, stores the result by compare-and-swap, and only then sends it.
// No node owns a match. When two write at once, the loser takes the winner's
// value and applies its command again. Seeks and groups are run the same way.
//
// It is part of the server, not for other programs, and may change in any release.
package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mutorere/mutorere/hub/internal/link"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/hub/internal/store/boltstore"
	"github.com/mutorere/mutorere/hub/internal/store/redisstore"
	"github.com/mutorere/mutorere/match"
)

// Service is one node. It is safe for concurrent use.
type Service struct {
	config  Config
	timing  match.Timing
	log     *slog.Logger
	metrics *metrics
	store   store.Store
	link    *link.Link

	matches *directory[*matchHub]
	seeks   *directory[*seekHub]
	pools   *directory[*pool]
	groups  *directory[*groupHub]
	// working counts the goroutines of hubs.
	working tally
	// stored counts the matches and groups in the store, as of the last sweep.
	stored  atomic.Int64
	sweeper sync.WaitGroup

	mu       sync.Mutex
	sessions map[*Session]struct{}
}

// Open connects to the store and starts the node. Its errors name their cure.
func Open(ctx context.Context, c Config) (*Service, error) {
	c = c.withDefaults()
	var (
		st  store.Store
		err error
	)
	if c.Redis != "" {
		st, err = redisstore.Open(ctx, redisstore.Config{URL: c.Redis, Cluster: c.RedisCluster, Prefix: c.RedisPrefix, Log: c.Log})
	} else {
		st, err = boltstore.Open(c.Data)
	}
	if err != nil {
		return nil, err
	}
	return start(ctx, c, st)
}

func start(ctx context.Context, c Config, st store.Store) (*Service, error) {
	s := &Service{config: c, timing: c.timing(), log: c.Log, store: st, sessions: map[*Session]struct{}{}}
	s.link = link.New(st, link.Events{
		Notice: s.notice,
		Resync: s.resync,
		Stall:  s.stall,
		Cut:    s.cut,
		Timed:  func(op string, took time.Duration) { s.metrics.store[op].Observe(took.Seconds()) },
	}, c.Log)
	s.matches = newDirectory(s, newMatchHub)
	s.seeks = newDirectory(s, newSeekHub)
	s.groups = newDirectory(s, newGroupHub)
	s.pools = newDirectory(s, newPool)
	s.metrics = newMetrics(s)
	if err := s.link.Start(ctx); err != nil {
		s.link.Close()
		return nil, errors.Join(fmt.Errorf("%w; check that it is writable, and for Redis that this user may run scripts and subscribe", err), st.Close())
	}
	s.sweeper.Go(s.sweepForever)
	return s, nil
}

// Ready reports whether the node can store and receive changes.
func (s *Service) Ready() bool { return s.link.Ready() }

// Close finishes the writes under way, or as many as it can before ctx ends,
// and stops the node. Close the sessions first.
func (s *Service) Close(ctx context.Context) error {
	finishing, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.link.Answering(), cancel)()
	s.working.wait(finishing)

	s.link.Close()
	s.sweeper.Wait()
	s.matches.close()
	s.seeks.close()
	s.groups.close()
	s.pools.close()
	s.working.wait(context.Background())
	return s.store.Close()
}

// Backup writes a consistent copy of the embedded store's file. On Redis it
// returns errors.ErrUnsupported.
func (s *Service) Backup(w io.Writer) error {
	embedded, ok := s.store.(*boltstore.Store)
	if !ok {
		return errors.ErrUnsupported
	}
	return embedded.Backup(w)
}

// keeper is a directory of hubs that each keep one record.
type keeper interface {
	notify(n store.Notice)
	resync()
	nudge(key string)
	look(key string) error
}

func (s *Service) keeperOf(key string) (keeper, bool) {
	switch {
	case strings.HasPrefix(key, record.MatchPrefix):
		return s.matches, true
	case strings.HasPrefix(key, record.TicketPrefix):
		return s.seeks, true
	case strings.HasPrefix(key, record.GroupPrefix):
		return s.groups, true
	}
	return nil, false // a newer release's
}

func (s *Service) notice(n store.Notice) {
	if k, ok := s.keeperOf(n.Key); ok {
		k.notify(n)
	}
}

func (s *Service) resync() {
	s.metrics.resyncs.Inc()
	for _, k := range []keeper{s.matches, s.seeks, s.groups} {
		k.resync()
	}
}

func (s *Service) stall() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for session := range s.sessions {
		session.giveUp()
	}
}

// cut sends away the sockets that need the store, so that they find a node
// that has it. With the embedded store there is no other node to find.
func (s *Service) cut() {
	if s.config.Redis == "" {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for session := range s.sessions {
		if session.engaged() {
			session.sink.Drop(StoreLost)
		}
	}
}
