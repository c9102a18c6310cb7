// Package actor gives each key a mailbox, whose functions run one at a time on
// the key's actor. It knows nothing of the game.
//
// An actor works in turns. A turn takes all the mail that has arrived, and runs
// on a goroutine borrowed from a Pool. Between turns an actor has no goroutine,
// because a parked stack would be most of what an idle one costs.
package actor

import (
	"context"
	"errors"
	"sync"
	"time"
)

// maxNews bounds a mailbox: beyond it, Notify drops its news. Other mail is
// bounded by its senders, which each have one request under way at a time.
const maxNews = 64

// ErrUnanswered is the answer to a request that was given up, or that panicked.
var ErrUnanswered = errors.New("the actor did not answer")

// Actor owns some state. Its methods and its mail never run at the same time,
// so that state needs no lock.
type Actor interface {
	// BeginTurn is called before a turn's mail.
	BeginTurn()
	// Invalidate tells the actor that it may have missed some news.
	Invalidate()
	// EndTurn is called after a turn's mail. Its error is only logged.
	EndTurn() (Rest, error)
	// Retire is the last call to an actor that did not stay, or that crashed. It must
	// not block, nor use its directory.
	Retire()
	// Crash tells an actor that it panicked. It is then retired, and a new one takes its place.
	Crash()
}

// Rest is what an actor does between turns.
type Rest struct {
	// Stay keeps the actor in memory. Without it, the actor is retired.
	Stay bool
	// WakeIn, unless zero, asks for a turn after that long even if no mail comes.
	WakeIn time.Duration
}

// Directory holds the actors of one kind, by key. It is safe for concurrent
// use, also from an actor's own turn.
type Directory[A Actor] struct {
	pool   *Pool
	create func(key string) A

	// mu guards the fields below, and those of every mailbox.
	mu        sync.Mutex
	mailboxes map[string]*mailbox[A]
	closed    bool
}

type schedule uint8

const (
	// resting means that the actor has no goroutine.
	resting schedule = iota
	// turnWanted means that the actor has a goroutine, and a turn yet to begin.
	turnWanted
	// inLastTurn means that nothing has come since the present turn began.
	inLastTurn
)

type mailbox[A Actor] struct {
	key string
	// actor needs no lock, because only its own turns use it.
	actor A

	mail       []func(A)
	missedNews bool
	schedule   schedule
	timer      *time.Timer
}

// NewDirectory returns a directory that makes its actors on demand. The create
// function must not block.
func NewDirectory[A Actor](pool *Pool, create func(key string) A) *Directory[A] {
	return &Directory[A]{pool: pool, create: create, mailboxes: map[string]*mailbox[A]{}}
}

// Post has the key's actor run a function, and starts the actor if need be.
func (d *Directory[A]) Post(key string, run func(A)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	box := d.mailboxes[key]
	if box == nil {
		box = &mailbox[A]{key: key, actor: d.create(key)}
		d.mailboxes[key] = box
	}
	box.mail = append(box.mail, run)
	d.wake(box)
}

// Request posts a function and calls done exactly once, with its answer. If ctx
// ends first, the answer is ErrUnanswered, and a function that has not started
// by then never does. The done function must not block.
func (d *Directory[A]) Request(ctx context.Context, key string, run func(A) error, done func(error)) {
	if ctx.Err() != nil {
		done(ErrUnanswered)
		return
	}
	claimAnswer := context.AfterFunc(ctx, func() { done(ErrUnanswered) })
	d.Post(key, func(actor A) {
		answer := ErrUnanswered
		defer func() {
			unanswered := claimAnswer()
			if unanswered {
				done(answer)
			}
		}()
		if ctx.Err() == nil {
			answer = run(actor)
		}
	})
}

// Await is Request for a caller who waits for the answer.
func (d *Directory[A]) Await(ctx context.Context, key string, run func(A) error) error {
	answer := make(chan error, 1)
	d.Request(ctx, key, run, func(err error) { answer <- err })
	return <-answer
}

// Notify posts news to the key's actor, if it has one. An actor that is too far
// behind to take the news is invalidated instead.
func (d *Directory[A]) Notify(key string, news func(A)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	box := d.mailboxes[key]
	if box == nil {
		return
	}
	if len(box.mail) < maxNews {
		box.mail = append(box.mail, news)
	} else {
		box.missedNews = true
	}
	d.wake(box)
}

// InvalidateAll tells every actor that it may have missed some news.
func (d *Directory[A]) InvalidateAll() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, box := range d.mailboxes {
		box.missedNews = true
		d.wake(box)
	}
}

// Len counts the actors.
func (d *Directory[A]) Len() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.mailboxes)
}

// Close leaves resting actors at rest for good. The pool waits for the others.
func (d *Directory[A]) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	for _, box := range d.mailboxes {
		d.setTimer(box, 0)
	}
}

// wake makes sure that the actor gets another turn. It needs d.mu.
func (d *Directory[A]) wake(box *mailbox[A]) {
	if d.closed {
		return
	}
	if box.schedule == resting {
		d.pool.Go(func() { d.run(box) })
	}
	box.schedule = turnWanted
}

// run gives an actor turns until no more are wanted.
func (d *Directory[A]) run(box *mailbox[A]) {
	var rest Rest
	d.mu.Lock()
	defer d.mu.Unlock()
	for box.schedule == turnWanted {
		mail, missedNews := box.mail, box.missedNews
		box.mail, box.missedNews = nil, false
		box.schedule = inLastTurn
		d.mu.Unlock()
		rest = d.takeTurn(box, mail, missedNews)
		d.mu.Lock()
	}
	box.schedule = resting
	if rest.Stay {
		d.setTimer(box, rest.WakeIn)
		return
	}
	d.setTimer(box, 0)
	// The lock keeps a successor from starting before this actor has retired.
	box.actor.Retire()
	delete(d.mailboxes, box.key)
}

func (d *Directory[A]) takeTurn(box *mailbox[A], mail []func(A), missedNews bool) (rest Rest) {
	replace := func() {
		box.actor.Crash()
		box.actor.Retire()
		box.actor = d.create(box.key)
	}
	box.actor.BeginTurn()
	if missedNews {
		box.actor.Invalidate()
	}
	for _, run := range mail {
		d.pool.Contain(box.key, func() { run(box.actor) }, replace)
	}
	var err error
	d.pool.Contain(box.key, func() { rest, err = box.actor.EndTurn() }, replace)
	if err != nil {
		d.pool.log.Debug("upkeep failed", "key", box.key, "error", err)
	}
	return rest
}

// setTimer plans the actor's next turn, or none if wait is zero. It needs d.mu.
func (d *Directory[A]) setTimer(box *mailbox[A], wait time.Duration) {
	switch {
	case wait == 0 || d.closed:
		if box.timer != nil {
			box.timer.Stop()
		}
	case box.timer != nil:
		box.timer.Reset(wait)
	default:
		box.timer = time.AfterFunc(wait, func() { d.timerFired(box) })
	}
}

func (d *Directory[A]) timerFired(box *mailbox[A]) {
	d.mu.Lock()
	defer d.mu.Unlock()
	// The actor may have retired while the timer waited for the lock.
	if d.mailboxes[box.key] == box {
		d.wake(box)
	}
}
