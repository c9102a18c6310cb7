// Package limit bounds what one network address may ask of a node. The defaults
// leave room for a whole school behind one address.
package limit

import (
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// A rate may be spent ahead by this much, since a class does things all at once.
	requestsAhead = 15 * time.Second
	matchesAhead  = 150 * time.Second
	wrongIDsAhead = 5 * time.Minute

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

// Table is safe for concurrent use.
type Table struct {
	config Config

	mu       sync.Mutex
	clients  map[netip.Prefix]*Client
	overflow *Client
	pruned   time.Time
}

// Client is the allowance of one address.
type Client struct {
	table                       *Table
	requests, matches, wrongIDs *rate.Limiter
	sockets                     int // guarded by the table's lock
}

// New returns an empty table.
func New(c Config) *Table {
	t := &Table{config: c, clients: map[netip.Prefix]*Client{}, pruned: time.Now()}
	t.overflow = t.newClient()
	return t
}

// Bucket returns a limiter of n in each period, which may be spent ahead. If n
// is zero it allows everything.
func Bucket(n int, period, ahead time.Duration) *rate.Limiter {
	if n == 0 {
		return unlimited
	}
	perSecond := float64(n) / period.Seconds()
	return rate.NewLimiter(rate.Limit(perSecond), max(1, int(perSecond*ahead.Seconds())))
}

var unlimited = rate.NewLimiter(rate.Inf, 0)

func (t *Table) newClient() *Client {
	return &Client{
		table:    t,
		requests: Bucket(t.config.RequestsPerSecond, time.Second, requestsAhead),
		matches:  Bucket(t.config.MatchesPerMinute, time.Minute, matchesAhead),
		wrongIDs: Bucket(t.config.WrongIDsPerMinute, time.Minute, wrongIDsAhead),
	}
}

// Client returns the allowance that a request counts against.
func (t *Table) Client(r *http.Request) *Client {
	key := address(r, t.config.TrustedProxies)
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.pruned) >= pruneEvery {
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

// prune forgets the addresses that are as good as new.
func (t *Table) prune() {
	t.pruned = time.Now()
	for key, c := range t.clients {
		if c.sockets == 0 && full(c.requests) && full(c.matches) && full(c.wrongIDs) {
			delete(t.clients, key)
		}
	}
}

func full(l *rate.Limiter) bool { return l == unlimited || l.Tokens() >= float64(l.Burst()) }

// Request spends one HTTP request, if there is one to spend.
func (c *Client) Request() bool { return c.requests.Allow() }

// NewMatch spends one new match, seek or group, if there is one to spend.
func (c *Client) NewMatch() bool { return c.matches.Allow() }

// MayGuess reports whether the address may try an id. It must be asked before
// the id is looked up, or a right guess would still be told from a wrong one.
func (c *Client) MayGuess() bool { return c.wrongIDs == unlimited || c.wrongIDs.Tokens() >= 1 }

// WrongID spends one wrong id, on credit if need be, since many guesses can be
// under way on the strength of the last one left.
func (c *Client) WrongID() { c.wrongIDs.Reserve() }

// Open takes one of the address's sockets, if it has one left. Close returns it.
func (c *Client) Open() bool {
	c.table.mu.Lock()
	defer c.table.mu.Unlock()
	if limit := c.table.config.Sockets; limit > 0 && c.sockets >= limit {
		return false
	}
	c.sockets++
	return true
}

// Close returns a socket that Open took.
func (c *Client) Close() {
	c.table.mu.Lock()
	defer c.table.mu.Unlock()
	c.sockets--
}
