// Package limit bounds what one network address may ask of a node. The defaults
// leave room for a whole school behind one address.
package limit

import (
	"errors"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/wire"
)

const (
	// An address may spend this much of its allowance at once, since a class does
	// things all together.
	requestBurst = 15 * time.Second
	matchBurst   = 150 * time.Second
	wrongIDBurst = 5 * time.Minute

	// maxAddresses bounds the table. Past it, new addresses share one allowance.
	maxAddresses = 200_000
	pruneEvery   = time.Minute
)

// Config holds the limits for each address. Zero means no limit.
type Config struct {
	Sockets                                                int
	RequestsPerSecond, MatchesPerMinute, WrongIDsPerMinute int
	TrustedProxies                                         []netip.Prefix
}

// Table holds the allowance of each address. It is safe for concurrent use.
type Table struct {
	config Config

	mu       sync.Mutex // guards the fields below, and each Client's sockets
	clients  map[netip.Prefix]*Client
	overflow *Client
	prunedAt time.Time
}

// Client is the allowance of one address. It is safe for concurrent use.
type Client struct {
	table                       *Table
	requests, matches, wrongIDs *rate.Limiter
	sockets                     int // guarded by the table's lock
}

// New returns an empty table.
func New(c Config) *Table {
	t := &Table{config: c, clients: map[netip.Prefix]*Client{}, prunedAt: time.Now()}
	t.overflow = t.newClient()
	return t
}

// Bucket returns a limiter that allows n events in each period, and a burst's
// worth of them at once. If n is zero it allows everything.
func Bucket(n int, period, burst time.Duration) *rate.Limiter {
	if n == 0 {
		return unlimited
	}
	perSecond := float64(n) / period.Seconds()
	return rate.NewLimiter(rate.Limit(perSecond), max(1, int(perSecond*burst.Seconds())))
}

var unlimited = rate.NewLimiter(rate.Inf, 0)

func (t *Table) newClient() *Client {
	return &Client{
		table:    t,
		requests: Bucket(t.config.RequestsPerSecond, time.Second, requestBurst),
		matches:  Bucket(t.config.MatchesPerMinute, time.Minute, matchBurst),
		wrongIDs: Bucket(t.config.WrongIDsPerMinute, time.Minute, wrongIDBurst),
	}
}

// Client returns the allowance that a request counts against.
func (t *Table) Client(r *http.Request) *Client {
	key := address(r, t.config.TrustedProxies)
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.prunedAt) >= pruneEvery {
		t.prune()
	}
	c := t.clients[key]
	if c == nil && len(t.clients) >= maxAddresses {
		return t.overflow
	}
	if c == nil {
		c = t.newClient()
		t.clients[key] = c
	}
	return c
}

// prune forgets the addresses that have no socket and have their whole allowance.
// The caller holds t.mu.
func (t *Table) prune() {
	t.prunedAt = time.Now()
	for key, c := range t.clients {
		if c.sockets == 0 && full(c.requests) && full(c.matches) && full(c.wrongIDs) {
			delete(t.clients, key)
		}
	}
}

func full(l *rate.Limiter) bool { return l == unlimited || l.Tokens() >= float64(l.Burst()) }

// SpendRequest spends one HTTP request, if there is one to spend.
func (c *Client) SpendRequest() bool { return c.requests.Allow() }

// SpendNewMatch spends one new match, seek or group, if there is one to spend.
func (c *Client) SpendNewMatch() bool { return c.matches.Allow() }

// MayGuess reports whether the address may try an id. It must be asked before
// the id is looked up, or a right guess would still be told from a wrong one.
func (c *Client) MayGuess() bool { return c.wrongIDs == unlimited || c.wrongIDs.Tokens() >= 1 }

// CountGuess takes the outcome of looking an id up, and spends a wrong id if
// nothing had that id.
func (c *Client) CountGuess(err error) {
	if refusal, ok := errors.AsType[match.Refusal](err); ok && refusal.Code == wire.CodeNotFound {
		c.spendWrongID()
	}
}

// spendWrongID may go into debt, because many guesses can pass MayGuess together
// while only one is left.
func (c *Client) spendWrongID() { c.wrongIDs.Reserve() }

// TakeSocket takes one of the address's sockets, if it has one left.
func (c *Client) TakeSocket() bool {
	c.table.mu.Lock()
	defer c.table.mu.Unlock()
	if limit := c.table.config.Sockets; limit > 0 && c.sockets >= limit {
		return false
	}
	c.sockets++
	return true
}

// ReleaseSocket gives back what TakeSocket took.
func (c *Client) ReleaseSocket() {
	c.table.mu.Lock()
	defer c.table.mu.Unlock()
	c.sockets--
}
