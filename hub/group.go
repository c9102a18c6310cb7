package hub

import (
	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/refusal"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// Host starts a paused group and follows it.
func (s *Session) Host(options rules.Options, clock match.Clock) error {
	return s.request(func() error { return s.service.groups.Host(s.subscriber, options, clock) })
}

// Enter follows a group and, unless the player is its host, makes them a member.
func (s *Session) Enter(id string) error {
	return s.request(func() error {
		key, err := groupKey(id)
		if err != nil {
			return err
		}
		return s.service.groups.Enter(s.subscriber, key)
	})
}

// Belongs reports whether the player is the host or a member of a group of that id.
func (s *Session) Belongs(id string) bool {
	key, err := groupKey(id)
	if err != nil {
		return false
	}
	g, err := s.service.catalog.Group(key)
	if err != nil {
		return false
	}
	player := s.subscriber.Player.ID
	return g.Host == player || g.Member(player) != nil
}

// Steering is a host's change to a group. Its zero fields change nothing.
type Steering struct {
	// Status is "open", "paused" or "ended".
	Status string
	// Remove is a member's player id.
	Remove                string
	Locked, HideStandings *bool
}

// Steer changes the group followed, if the player is its host.
func (s *Session) Steer(change Steering) error {
	status := group.Status(change.Status)
	if status != "" && status != group.Open && status != group.Paused && status != group.Ended {
		return match.Refusal{Code: "bad_message", Message: "status must be open, paused or ended."}
	}
	steering := group.Steering{Status: status, Remove: change.Remove, Locked: change.Locked, HideStandings: change.HideStandings}
	return s.request(func() error {
		f := s.subscriber.Following().Group
		if f == nil {
			return refusal.NotHost
		}
		return s.service.groups.Steer(f, steering)
	})
}

// Standings returns a group's standings, best first, to its host alone.
func (s *Service) Standings(id, player string) ([]Standing, error) {
	key, err := groupKey(id)
	if err != nil {
		return nil, err
	}
	standings, err := s.groups.Standings(key, player)
	return standings, refusal.From(err)
}

// groupKey returns the key of a group, from its id as a person typed it.
func groupKey(typed string) (string, error) {
	id, ok := code.Parse(typed, code.Group)
	if !ok {
		return "", refusal.NoGroup
	}
	return record.GroupKey(id), nil
}
