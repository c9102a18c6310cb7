package record

import "github.com/mutorere/mutorere/hub/internal/store"

// MePrefix begins the key of a signal that one of a player's lists has changed.
// No record has such a key. The payload, if any, is the key of a match that is now unfinished.
const MePrefix = "me:"

// ReactionPrefix and a match's id make the key of a signal that one of its players
// has reacted. The payload is the side, a space, and what was said.
const ReactionPrefix = "react:"

// MeKey returns the key of the signal that one of a player's lists has changed.
func MeKey(player string) string { return MePrefix + player }

// signalNewEntry has a swap tell all nodes if an entry gives a player one more match or
// group to be told of. A node follows those matches, so their later changes need no signal.
func signalNewEntry(op *store.Op, entry store.Entry) {
	switch player := entry.Index.Of; entry.Index {
	case Unfinished(player):
		op.Signals = append(op.Signals, store.Signal{Key: MeKey(player), Payload: entry.Member})
	case Offered(player), Unseen(player), Joined(player):
		op.Signals = append(op.Signals, store.Signal{Key: MeKey(player)})
	}
}

// signalRemovedEntry does the same for a player's group, which no node follows for them,
// and for an unseen result, whose going makes room for an older one.
func signalRemovedEntry(op *store.Op, entry store.Entry) {
	switch player := entry.Index.Of; entry.Index {
	case Unseen(player), Joined(player):
		op.Signals = append(op.Signals, store.Signal{Key: MeKey(player)})
	}
}
