package record

import (
	"strings"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// ListedSeeks holds the public seeks that the lobby shows, from all queues, by their
// start. The first release does not keep it, so its readers check and prune.
var ListedSeeks = store.Index{Kind: "seeks", Of: "listed"}

// seekEntry names the seek as well as its ticket. So pruning the entry of a seek
// that has ended cannot remove that of the player's next.
func (t *Ticket) seekEntry(index store.Index, key string) store.Entry {
	return store.Entry{Index: index, Member: t.ID + "/" + key, Score: int64(t.Since)}
}

// SplitSeekEntry returns what an entry in an index of public seeks names.
func SplitSeekEntry(entry store.Entry) (seekID, ticketKey string) {
	seekID, ticketKey, _ = strings.Cut(entry.Member, "/")
	return seekID, ticketKey
}

// seekEntries returns a queued ticket's entries in the indexes of public seeks.
func (t *Ticket) seekEntries(key string) []store.Entry {
	if t.Group != "" {
		return nil
	}
	return []store.Entry{t.seekEntry(ListedSeeks, key)}
}
