package actor

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// diary is an actor that notes what happens to it.
type diary struct {
	notes chan<- string
	rest  Rest
}

func (d *diary) note(what string)       { d.notes <- what }
func (d *diary) BeginTurn()             { d.note("begin") }
func (d *diary) Invalidate()            { d.note("invalidate") }
func (d *diary) Retire()                { d.note("retire") }
func (d *diary) Crash()                 { d.note("crash") }
func (d *diary) EndTurn() (Rest, error) { d.note("end"); return d.rest, nil }

type bench struct {
	*testing.T
	*Directory[*diary]
	notes  chan string
	panics atomic.Int32
}

func onBench(t *testing.T, run func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{T: t, notes: make(chan string, 10_000)}
		pool := NewPool(slog.New(slog.DiscardHandler), func(string, any, []byte) { b.panics.Add(1) })
		b.Directory = NewDirectory(pool, func(string) *diary { return &diary{notes: b.notes} })
		defer pool.Close()
		defer b.Close()
		run(b)
	})
}

func (b *bench) expect(want ...string) {
	b.Helper()
	synctest.Wait()
	var got []string
	for len(b.notes) > 0 {
		got = append(got, <-b.notes)
	}
	if !slices.Equal(got, want) {
		b.Fatalf("got %v, want %v", got, want)
	}
}

// occupy keeps the actor in a turn until release is called.
func (b *bench) occupy() (release func()) {
	gate := make(chan struct{})
	b.Post("a", func(*diary) { <-gate })
	b.expect("begin")
	return func() { close(gate) }
}

func (b *bench) idle() int {
	b.pool.mu.Lock()
	defer b.pool.mu.Unlock()
	return len(b.pool.idle)
}

func says(what string) func(*diary) { return func(d *diary) { d.note(what) } }

func TestMailThatComesDuringATurnSharesTheNext(t *testing.T) {
	onBench(t, func(b *bench) {
		release := b.occupy()
		b.Post("a", says("1"))
		b.Post("a", says("2"))
		release()
		b.expect("end", "begin", "1", "2", "end", "retire")
		if b.Len() != 0 {
			t.Error("the actor stayed")
		}
	})
}

func TestAnActorIsWokenWhenItAsked(t *testing.T) {
	onBench(t, func(b *bench) {
		b.Post("a", func(d *diary) { d.rest = Rest{Stay: true, WakeIn: time.Minute} })
		b.expect("begin", "end")
		time.Sleep(time.Minute - time.Millisecond)
		b.expect()
		time.Sleep(time.Millisecond)
		b.expect("begin", "end")
		b.Post("a", func(d *diary) { d.rest.WakeIn = 0 })
		time.Sleep(time.Hour)
		b.expect("begin", "end")
	})
}

func TestNewsStartsNoActorAndIsBounded(t *testing.T) {
	onBench(t, func(b *bench) {
		b.Notify("a", says("lost"))
		b.expect()
		release := b.occupy()
		want := []string{"end", "begin", "invalidate"}
		for i := range maxNews + 5 {
			b.Notify("a", says(strconv.Itoa(i)))
			if i < maxNews {
				want = append(want, strconv.Itoa(i))
			}
		}
		release()
		b.expect(append(want, "end", "retire")...)
	})
}

func TestARequestThatIsGivenUpIsAnsweredOnceAndNeverRuns(t *testing.T) {
	onBench(t, func(b *bench) {
		release := b.occupy()
		ctx, giveUp := context.WithCancel(context.Background())
		answers := make(chan error, 2)
		b.Request(ctx, "a", func(d *diary) error { d.note("ran"); return nil }, func(err error) { answers <- err })
		giveUp()
		if err := <-answers; !errors.Is(err, ErrUnanswered) {
			t.Error(err)
		}
		release()
		b.expect("end", "begin", "end", "retire")
		if len(answers) > 0 {
			t.Error("a second answer came")
		}
	})
}

func TestAPanicIsAnsweredAndTheRestOfTheMailGoesToANewActor(t *testing.T) {
	onBench(t, func(b *bench) {
		release := b.occupy()
		answer := make(chan error, 1)
		b.Request(context.Background(), "a", func(d *diary) error {
			d.rest.Stay = true
			panic("a fault")
		}, func(err error) { answer <- err })
		b.Post("a", says("next"))
		release()
		b.expect("end", "begin", "crash", "retire", "next", "end", "retire")
		if err := <-answer; !errors.Is(err, ErrUnanswered) || b.panics.Load() != 1 {
			t.Errorf("%v, after %d panics", err, b.panics.Load())
		}
	})
}

func TestThePoolKeepsABoundedNumberOfIdleGoroutines(t *testing.T) {
	onBench(t, func(b *bench) {
		gate := make(chan struct{})
		for range 2 * maxIdle {
			b.pool.Go(func() { <-gate })
		}
		close(gate)
		b.pool.Wait(context.Background())
		b.pool.Go(func() { time.Sleep(time.Second) })
		if idle := b.idle(); idle != maxIdle-1 {
			t.Errorf("%d are idle", idle)
		}
		time.Sleep(idleLife + time.Second)
		synctest.Wait()
		if idle := b.idle(); idle != 0 {
			t.Errorf("%d are idle on a quiet node", idle)
		}
	})
}
