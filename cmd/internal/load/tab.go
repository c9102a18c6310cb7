package load

import (
	"sync/atomic"
	"time"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

// habits are what a tab of the page does without being asked. They follow the
// page's net/socket.js, net/me.js and shell/arrival.js.
type habits struct {
	subscriptions []client.Subscribe
	// pingAfter is the silence after which the tab sends a ping. The page checks
	// twice a second, which adds a quarter of a second on average.
	pingAfter time.Duration
}

var (
	playerHabits = habits{
		subscriptions: []client.Subscribe{{Topic: wire.TopicMe}},
		pingAfter:     2750 * time.Millisecond,
	}
	spectatorHabits = habits{
		subscriptions: []client.Subscribe{{Topic: wire.TopicMe}, {Topic: wire.TopicLobby, Only: wire.OnlySeeks}},
		pingAfter:     time.Minute,
	}
	visitorHabits = habits{
		subscriptions: []client.Subscribe{{Topic: wire.TopicMe}, {Topic: wire.TopicLobby}},
		pingAfter:     time.Minute,
	}
)

// tab gives a client the page's habits. Its timer shares it with the goroutine
// that reads the client's events.
type tab struct {
	heardAt atomic.Pointer[time.Time]
	closed  atomic.Bool
}

// open subscribes, and then calls send with a ping after each silence, until close.
func (t *tab) open(send func(client.Message) error, habits habits) {
	for _, subscription := range habits.subscriptions {
		_ = send(subscription) // A Subscribe is kept while offline.
	}
	t.hear(time.Now())
	var check func()
	check = func() {
		if t.closed.Load() {
			return
		}
		wait := habits.pingAfter - time.Since(*t.heardAt.Load())
		if wait <= 0 {
			_ = send(client.Ping{}) // The page sends none while offline either.
			wait = habits.pingAfter
		}
		time.AfterFunc(wait, check)
	}
	time.AfterFunc(habits.pingAfter, check)
}

// hear notes that a message has come.
func (t *tab) hear(at time.Time) { t.heardAt.Store(&at) }

func (t *tab) close() { t.closed.Store(true) }
