package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/mutorere/mutorere/web/wire"
)

const (
	// steady is how long a socket must last before the pauses start small again.
	steady = 5 * time.Second
	// retryAfter is the pause before repeating what the server could not take.
	retryAfter = time.Second
	// goodbye is how long Close waits for the server's close frame.
	goodbye = time.Second
)

var errSilent = errors.New("the server stopped answering")

// pause is the wait before a reconnection. It is random so that a whole node's
// players do not return at once, and stays short because the server holds a
// dropped player's clock for only 5 s after an outage.
func pause(attempt int) time.Duration {
	const first, soon, later, eagerAttempts = 250 * time.Millisecond, 2 * time.Second, 4 * time.Second, 30
	ceiling := min(first<<min(attempt, 8), soon)
	if attempt >= eagerAttempts {
		ceiling = later
	}
	return ceiling/4 + rand.N(ceiling*3/4)
}

// passing reports whether the same message may succeed a moment later.
func passing(refusal *wire.Error) bool {
	lasting := refusal.Reason == "store_full" || refusal.Reason == "damaged"
	return refusal.Code == wire.CodeRateLimited || refusal.Code == wire.CodeUnavailable && !lasting
}

// hopeless reports whether hello was refused in a way that no retry will mend.
func hopeless(err error) bool {
	refusal, ok := errors.AsType[*wire.Error](err)
	return ok && !passing(refusal)
}

// open dials one server and exchanges hello for welcome.
func (c *Client) open(ctx context.Context, server int) (*Conn, Event, error) {
	ctx, cancel := context.WithTimeout(ctx, c.config.Patience)
	defer cancel()
	conn, err := c.config.Dialer.Dial(ctx, c.config.Servers[server])
	if err != nil {
		return nil, Event{}, err
	}
	_ = conn.Send(ctx, c.config.Hello) // The read tells better why a socket closed.
	welcome, err := conn.Await(ctx, "welcome")
	if err != nil {
		conn.Drop()
		return nil, Event{}, fmt.Errorf("say hello to %s: %w", c.config.Servers[server], err)
	}
	c.config.Hello.Token = welcome.Welcome.Token
	return conn, welcome, nil
}

// attach puts a new socket to use, or none.
func (c *Client) attach(conn *Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.retry != nil {
		c.retry.Stop()
		c.retry = nil
	}
	c.conn = conn
	c.write(c.session.resume()...)
}

// run serves one socket after another until ctx ends or hello is refused.
func (c *Client) run(ctx context.Context, conn *Conn, welcome Event, server int) {
	defer close(c.events)
	defer close(c.done)
	for attempt := 0; ; c.attach(conn) {
		cause := c.serve(ctx, conn, welcome)
		c.attach(nil)
		if time.Since(welcome.At) > steady {
			attempt = 0
		}
		c.deliver(ctx, Event{Type: "offline", Cause: cause, At: time.Now()})
		for conn = nil; conn == nil; attempt++ {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause(attempt)):
			}
			server = (server + 1) % len(c.config.Servers)
			var err error
			if conn, welcome, err = c.open(ctx, server); hopeless(err) {
				c.mu.Lock()
				c.err = err
				c.mu.Unlock()
				return
			}
		}
	}
}

// serve delivers one socket's events, and says why they ended.
func (c *Client) serve(ctx context.Context, conn *Conn, welcome Event) error {
	// Ending the reader's context is the one thing that also cuts a Close short.
	reading, abandon := context.WithCancelCause(context.Background())
	defer abandon(nil)
	defer conn.Drop()
	defer context.AfterFunc(ctx, func() {
		defer time.AfterFunc(goodbye, func() { abandon(nil) }).Stop()
		_ = conn.Close()
	})()
	watch(reading, conn, c.config.Patience, func() { abandon(errSilent); conn.Drop() })

	c.deliver(ctx, welcome)
	for {
		event, err := conn.Read(reading)
		if reading.Err() != nil {
			return context.Cause(reading)
		}
		if err != nil {
			return err
		}
		switch c.note(&event) {
		case skip:
			continue
		case tryElsewhere:
			return errors.New("the server holds an older version of the match")
		case rewind:
			c.deliver(ctx, Event{Type: "rewound", At: event.At})
		}
		c.deliver(ctx, event)
	}
}

// note shows an event to the session, and sends what that calls for.
func (c *Client) note(event *Event) verdict {
	c.mu.Lock()
	defer c.mu.Unlock()
	verdict, resend := c.session.received(event)
	c.write(resend...)
	if event.Error != nil && passing(event.Error) && c.retry == nil {
		c.retry = time.AfterFunc(retryAfter, func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.retry = nil
			c.write(c.session.deferred()...)
		})
	}
	return verdict
}

func (c *Client) deliver(ctx context.Context, event Event) {
	if ctx.Err() != nil {
		return
	}
	select {
	case c.events <- event:
	case <-ctx.Done():
	}
}

// watch calls dead if conn is silent for a third of the patience and then ignores
// a ping. By default that takes under 9 s, for which a service holds the clock of
// a player whose node froze. It holds a timer, and no goroutine, until ctx ends.
func watch(ctx context.Context, conn *Conn, patience time.Duration, dead func()) {
	heard := conn.heard.Load()
	time.AfterFunc(patience/3, func() {
		if ctx.Err() == nil && conn.heard.Load() == heard {
			waiting, cancel := context.WithTimeout(ctx, patience)
			defer cancel()
			if conn.ws.Ping(waiting) != nil && conn.heard.Load() == heard && errors.Is(waiting.Err(), context.DeadlineExceeded) {
				dead()
			}
		}
		if ctx.Err() == nil {
			watch(ctx, conn, patience, dead)
		}
	})
}
