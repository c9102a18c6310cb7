package record

import "github.com/mutorere/mutorere/hub/internal/store"

// MePrefix begins the key of a signal that a player has one more match to be told
// of. No record has such a key.
const MePrefix = "me:"

// ReactionPrefix and a match's id make the key of a signal that one of its players
// has reacted. The payload is the side, a space, and what was said.
const ReactionPrefix = "react:"

// MeKey returns the key of the signal that a player has one more match to be told of.
func MeKey(player string) string { return MePrefix + player }

// signalNewEntry has a swap tell all nodes if an entry gives a player one more match
// to be told of. A node follows those matches, so their later changes need no signal.
func signalNewEntry(op *store.Op, entry store.Entry) {
	player := entry.Index.Of
	if entry.Index == Unfinished(player) || entry.Index == Offered(player) {
		op.Signals = append(op.Signals, store.Signal{Key: MeKey(player)})
	}
}
