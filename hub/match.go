package hub

import (
	"slices"

	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/refusal"
	"github.com/mutorere/mutorere/match"
)

// Create starts a match and follows it. The setup needs no ID.
func (s *Session) Create(setup match.Setup) error {
	return s.request(func() error { return s.service.matches.Create(s.subscriber, setup) })
}

// Join takes the player's own seat back, or else the open one.
func (s *Session) Join(id string) error {
	return s.request(func() error {
		key, err := matchKey(id)
		if err != nil {
			return err
		}
		return s.service.matches.Join(s.subscriber, key)
	})
}

// Watch follows a match as a spectator.
func (s *Session) Watch(id string) error {
	return s.request(func() error {
		key, err := matchKey(id)
		if err != nil {
			return err
		}
		return s.service.matches.Watch(s.subscriber, key)
	})
}

// Holds reports whether the player has a seat in an unfinished match of that id.
func (s *Session) Holds(id string) bool {
	key, err := matchKey(id)
	if err != nil {
		return false
	}
	keys, err := s.service.catalog.Unfinished(s.subscriber.Player.ID)
	return err == nil && slices.Contains(keys, key)
}

// matchKey returns the key of a match, from its id as a person typed it.
func matchKey(typed string) (string, error) {
	id, ok := code.Parse(typed, code.Match)
	if !ok {
		return "", refusal.NoMatch
	}
	return record.MatchKey(id), nil
}
