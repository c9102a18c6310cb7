package hub

import (
	"github.com/mutorere/mutorere/hub/internal/code"
	"github.com/mutorere/mutorere/hub/internal/group"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// groupFollower is one session's tie to one group.
type groupFollower struct {
	session *Session
	key     string
	// shown is what the session was last sent. It belongs to the group's hub.
	shown *Shared[GroupView]
}

// Host starts a paused group and follows it.
func (s *Session) Host(options rules.Options, clock match.Clock) error {
	return s.request(func() error {
		if err := s.service.checkStored(); err != nil {
			return err
		}
		return withFreshID(code.Group, func(id string) error {
			g := group.Group{ID: id, Host: s.player.ID, Status: group.Paused, Rules: options, Clock: clock}
			f := &groupFollower{session: s, key: record.GroupPrefix + id}
			return s.service.groups.ask(f.key, func(h *groupHub) error { return h.open(f, g) })
		})
	})
}

// Enter follows a group and, unless the player is its host, makes them a member.
func (s *Session) Enter(id string) error {
	return s.request(func() error {
		key, err := groupKey(id)
		if err != nil {
			return err
		}
		f := &groupFollower{session: s, key: key}
		return s.service.groups.ask(key, func(h *groupHub) error { return h.enter(f) })
	})
}

// Belongs reports whether the player is the host or a member of a group of that id.
func (s *Session) Belongs(id string) bool {
	key, err := groupKey(id)
	if err != nil {
		return false
	}
	records, err := s.service.link.Load(key)
	if err != nil {
		return false
	}
	g, err := record.DecodeGroup(records[0].Value)
	return err == nil && (g.Host == s.player.ID || g.Member(s.player.ID) != nil)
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
		s.out.Lock()
		f := s.group
		s.out.Unlock()
		if f == nil {
			return errNotHost
		}
		return s.service.groups.ask(f.key, func(h *groupHub) error { return h.steer(f, steering) })
	})
}

// Standings returns a group's standings, best first, to its host alone.
func (s *Service) Standings(id, player string) ([]Standing, error) {
	key, err := groupKey(id)
	if err != nil {
		return nil, err
	}
	answer := make(chan []Standing, 1)
	err = s.groups.ask(key, func(h *groupHub) error {
		if err := h.require(); err != nil {
			return err
		}
		if h.value.Host != player {
			return errNotHost
		}
		if err := h.advance(); err != nil {
			return err
		}
		answer <- h.standings(h.value.Standings(), true)
		return nil
	})
	if err != nil {
		return nil, refusal(err)
	}
	return <-answer, nil
}

func (s *Service) releaseGroup(f *groupFollower) {
	s.groups.post(f.key, func(h *groupHub) { delete(h.followers, f) })
}

func groupKey(typed string) (string, error) {
	id, ok := code.Parse(typed, code.Group)
	if !ok {
		return "", errNoGroup
	}
	return record.GroupPrefix + id, nil
}
