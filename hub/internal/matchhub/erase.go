package matchhub

import (
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

// Erase takes a player out of a match. If that changed the match and it has a
// rematch, Erase returns the rematch's key, since the name was copied there.
func (hs *Hubs) Erase(key string, p match.Player) (rematchKey string, err error) {
	var found string
	err = hs.Ask(key, func(h *Hub) error {
		changed, err := h.execute(match.Command{Verb: match.Erase, Player: p})
		if changed && h.replica.Value().Next != "" {
			found = record.MatchKey(h.replica.Value().Next)
		}
		return err
	})
	if err != nil {
		// If the request was given up, the hub may still be writing to found.
		return "", err
	}
	return found, nil
}
