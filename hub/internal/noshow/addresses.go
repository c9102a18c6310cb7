package noshow

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mutorere/mutorere/hub/internal/millis"
	"github.com/mutorere/mutorere/match"
)

const (
	// An address is doubted while it has had doubtedAfter no-shows within countedFor.
	doubtedAfter = 5
	countedFor   = 10 * millis.Minute
	// rememberedFor is how long after a seek its player's no-shows count against its address.
	rememberedFor = millis.Hour
	pruneEvery    = millis.Minute
	// maxEntries bounds each table. Past it, a new entry displaces another at random.
	maxEntries = 200_000
	// digestBytes is so few that about 256 IPv4 addresses share each digest. So a
	// digest does not name its address even to somebody who tries them all.
	digestBytes = 3
)

// digest stands for an address. It is a node's salt, a dot, and a short hash of the
// address under that salt. Any node can test an address against it.
type digest string

func newDigest(salt, address string) digest {
	hash := hmac.New(sha256.New, []byte(salt))
	hash.Write([]byte(address))
	return digest(salt + "." + hex.EncodeToString(hash.Sum(nil)[:digestBytes]))
}

func (d digest) salt() string {
	salt, _, _ := strings.Cut(string(d), ".")
	return salt
}

type origin struct {
	from     digest
	soughtAt match.Millis
}

type incident struct {
	matchID string
	at      match.Millis
}

// addresses counts the recent no-shows of each address, on all nodes. It holds only
// digests, and stores nothing. It is safe for concurrent use.
type addresses struct {
	// salt is this node's own, and never changes.
	salt string

	mu sync.Mutex // guards the fields below
	// origins says where each player last sought from, if that was on this node.
	origins map[string]origin
	// incidents has the latest no-shows of each digest, the oldest first.
	incidents map[digest][]incident
	// salts holds those of the digests in incidents, so one for each node at most.
	salts    map[string]bool
	prunedAt match.Millis
}

func newAddresses() *addresses {
	return &addresses{salt: rand.Text(), origins: map[string]origin{}, incidents: map[digest][]incident{}, salts: map[string]bool{}}
}

// remember notes where a player seeks from.
func (a *addresses) remember(player, address string, now match.Millis) {
	from := newDigest(a.salt, address)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.prune(now)
	putBounded(a.origins, player, origin{from: from, soughtAt: now})
}

// digestOf returns where a player has lately sought from, if they did so on this node.
func (a *addresses) digestOf(player string, now match.Millis) (from digest, found bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	last, found := a.origins[player]
	return last.from, found && now-last.soughtAt < rememberedFor
}

// count notes a no-show. It may be told of one match more than once.
func (a *addresses) count(from digest, matchID string, now match.Millis) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.prune(now)
	latest := a.incidents[from]
	if slices.ContainsFunc(latest, func(i incident) bool { return i.matchID == matchID }) {
		return
	}
	if len(latest) == doubtedAfter {
		latest = slices.Delete(latest, 0, 1)
	}
	putBounded(a.incidents, from, append(latest, incident{matchID: matchID, at: now}))
	a.salts[from.salt()] = true
}

// doubted reports whether an address has had too many no-shows of late.
func (a *addresses) doubted(address string, now match.Millis) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	// Each node on which the player has sought reports the same match, under its own salt.
	matches := map[string]bool{}
	for salt := range a.salts {
		for _, i := range a.incidents[newDigest(salt, address)] {
			if now-i.at < countedFor {
				matches[i.matchID] = true
			}
		}
	}
	return len(matches) >= doubtedAfter
}

// prune forgets what no longer counts, unless it has just done so. It needs a.mu.
func (a *addresses) prune(now match.Millis) {
	if now-a.prunedAt < pruneEvery {
		return
	}
	a.prunedAt = now
	maps.DeleteFunc(a.origins, func(_ string, o origin) bool { return now-o.soughtAt >= rememberedFor })
	maps.DeleteFunc(a.incidents, func(_ digest, latest []incident) bool { return now-latest[len(latest)-1].at >= countedFor })
	clear(a.salts)
	for from := range a.incidents {
		a.salts[from.salt()] = true
	}
}

func putBounded[K comparable, V any](table map[K]V, key K, value V) {
	delete(table, key)
	if len(table) >= maxEntries {
		for other := range table {
			delete(table, other)
			break
		}
	}
	table[key] = value
}
