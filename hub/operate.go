package hub

import (
	"net/netip"
	"time"

	"github.com/mutorere/mutorere/hub/internal/millis"
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/refusal"
	"github.com/mutorere/mutorere/hub/internal/subscriber"
	"github.com/mutorere/mutorere/match"
)

// AnnouncementSink is an optional addition to Sink, with one method:
//
//	Announcement(text string)
type AnnouncementSink = subscriber.AnnouncementSink

// Announce shows a text to every session on every node. The empty text clears it.
func (s *Service) Announce(text string) error { return refusal.From(s.orders.Announce(text)) }

// Ban keeps a player, or all on a network, from seeking, creating and hosting for a time,
// and ends their seeks. Who is a player's id, or a netip.Prefix as text.
func (s *Service) Ban(who string, length time.Duration) (Ban, error) {
	ban := record.Ban{Who: who, Until: s.link.Now() + millis.From(length)}
	return banOf(ban), refusal.From(s.orders.Ban(ban))
}

// Unban lifts a ban.
func (s *Service) Unban(who string) error { return refusal.From(s.orders.Unban(who)) }

// Erase ends a player's matches, seek and groups, deletes their record, and shows
// p.Name wherever their own name was. Part of the work goes on after it returns.
func (s *Service) Erase(p match.Player) error { return refusal.From(s.eraser.Erase(p)) }

// KeepMatches returns how long this node keeps a finished match.
func (s *Service) KeepMatches() time.Duration { return s.config.KeepMatches }

// FollowOrders holds the session to the bans on its network as well as on its player.
// It also sends the sink the announcement, if there is one, and each change to it.
func (s *Session) FollowOrders(network netip.Prefix) {
	s.network.Store(&network)
	s.subscriber.HearAnnouncements()
	s.subscriber.Announce(s.service.announcement)
}

func (s *Service) announcement() string { return s.orders.Current().Announcement }

// checkBan refuses a session that is banned.
func (s *Session) checkBan() error {
	var network netip.Prefix
	if known := s.network.Load(); known != nil {
		network = *known
	}
	until := s.service.orders.Current().BannedUntil(s.subscriber.Player.ID, network)
	if until <= s.service.link.Now() {
		return nil
	}
	message := "You cannot start a match or a group on this site until " + timeOf(until).Format("2 January 2006, 15:04 UTC") + "."
	return match.Refusal{Code: "not_allowed", Reason: "banned", Message: message}
}

func timeOf(at match.Millis) time.Time { return time.UnixMilli(int64(at)).UTC() }

// applyOrders brings this node's sessions into line with orders that have changed.
func (s *Service) applyOrders() {
	for _, session := range s.openSessions() {
		session.subscriber.Announce(s.announcement)
		if session.checkBan() != nil {
			s.pool.Go(session.endBannedSeek)
		}
	}
}

// endBannedSeek waits for the session's present request, which may be a seek that has
// just passed the check.
func (s *Session) endBannedSeek() {
	err := s.request(func() error {
		seek := s.subscriber.Following().Seek
		if seek == nil {
			return nil
		}
		return s.service.matchmaking.Cancel(seek)
	})
	if err != nil {
		s.subscriber.Drop(StoreLost) // closing the connection ends the seek too
	}
}
