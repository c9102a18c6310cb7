package hub

import (
	"errors"
	"slices"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// A lost ticket is not written back as it was: its seek is simply made again.
var ticketKind = kind[*record.Ticket]{decode: record.DecodeTicket}

// seekHub keeps one player's ticket, for the one socket on this node that seeks.
type seekHub struct {
	held[*record.Ticket]
	seeker *seeker
	// told is the tag of the ticket that its pool was last told of.
	told   store.Tag
	failed bool
}

func newSeekHub(s *Service, key string) *seekHub {
	return &seekHub{held: held[*record.Ticket]{service: s, kind: &ticketKind, key: key}}
}

func (h *seekHub) begin(stale bool) {
	if h.held.begin(stale); stale {
		h.told = 0
	}
}

// seek replaces the player's seek, wherever that was made.
func (h *seekHub) seek(sk *seeker) error {
	running, err := h.enqueue(sk)
	if err != nil {
		return err
	}
	old := h.seeker
	h.seeker = nil
	adopted := sk.session.adopt(sk)
	switch {
	case old != nil && running != "" && old.session != sk.session:
		h.seeker = old // its ticket is untouched
	case old != nil:
		old.cancelled()
	}
	switch {
	case !adopted:
	case running != "":
		sk.pair(running)
	default:
		h.seeker = sk
		sk.session.sink.Seeking()
	}
	return nil
}

// enqueue stores the seeker's ticket, unless the player is in a match of the
// kind sought, whose id it then returns. The ticket is read before the matches
// and swapped after, so no pairing can slip in between.
func (h *seekHub) enqueue(sk *seeker) (running string, err error) {
	s := h.service
	if err := h.refresh(); err != nil {
		return "", err
	}
	for {
		if running, err = s.checkSeek(&sk.ticket); running != "" || err != nil {
			return running, err
		}
		ticket := sk.ticket
		if ticket.MadeAt = s.link.Now(); ticket.Since == 0 {
			ticket.Since = ticket.MadeAt
		}
		if old := h.value; old.Waiting() && old.Pool() == ticket.Pool() {
			ticket.Since = old.Since
		}
		sk.ticket = ticket
		if stored, err := h.swap(&store.Op{}, &ticket); stored || err != nil {
			return "", err
		}
	}
}

// checkSeek returns the match that stands in the way of a seek, or its refusal.
func (s *Service) checkSeek(t *record.Ticket) (running string, err error) {
	keys, err := s.unfinished(t.Player.ID)
	if err != nil {
		return "", err
	}
	matches, err := s.loadMatches(keys)
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(matches, func(r *record.Match) bool {
		return r != nil && r.Group == t.Group && (r.Kind == match.Public || r.Group != "") && occupies(r, t.Player.ID)
	})
	if i >= 0 {
		return matches[i].ID, nil
	}
	if err := s.checkStored(); err != nil {
		return "", err
	}
	return "", s.checkCount(len(keys))
}

// occupies reports whether a player is in a running match, and not stood in for.
func occupies(r *record.Match, player string) bool {
	return r.Status == match.Playing && slices.ContainsFunc(r.Seats[:], func(seat match.Seat) bool {
		return seat.Player.ID == player && seat.AI == 0
	})
}

func (h *seekHub) cancel(sk *seeker) error {
	for h.seeker == sk {
		if err := h.load(); err != nil {
			return err
		}
		if t := h.value; t == nil || t.ID != sk.ticket.ID || !t.Waiting() {
			h.conclude()
		} else if _, err := h.swap(&store.Op{}, t.Ended(h.service.link.Now(), "")); err != nil {
			return err
		}
	}
	return nil
}

// drop forgets a closed session's seek; upkeep then withdraws the ticket.
func (h *seekHub) drop(sk *seeker) {
	if h.seeker == sk {
		h.seeker = nil
	}
}

// conclude tells the seeker how their ticket ended.
func (h *seekHub) conclude() {
	sk, t := h.seeker, h.value
	h.seeker = nil
	if t == nil || t.ID != sk.ticket.ID || t.Match == "" {
		sk.cancelled()
		return
	}
	h.service.metrics.queueWait.Observe(duration(max(0, t.EndedAt-t.Since)).Seconds())
	sk.pair(t.Match)
}

func (h *seekHub) upkeep() (err error) {
	defer func() { h.failed = err != nil }()
	for settled := false; !settled && err == nil; {
		if err = h.load(); err == nil {
			settled, err = h.step()
		}
	}
	if errors.Is(err, record.ErrNewer) {
		h.dismiss(Outdated)
	}
	if t := h.value; err == nil && t != nil && h.told != h.tag && (t.Waiting() || t.Group != "") {
		h.told = h.tag
		h.service.matchmake(t)
	}
	return err
}

// step brings the ticket and the seeker a step closer to agreeing.
func (h *seekHub) step() (settled bool, err error) {
	s, sk, t := h.service, h.seeker, h.value
	now := s.link.Now()
	switch {
	case sk != nil && (t == nil || t.ID != sk.ticket.ID && t.MadeAt < sk.ticket.MadeAt):
		err = h.seekAgain(sk)
	case sk != nil && (t.ID != sk.ticket.ID || !t.Waiting()):
		h.conclude()
	case sk != nil || t == nil:
		return true, nil
	case t.Waiting() && t.Node == s.link.Node:
		_, err = h.swap(&store.Op{}, t.Ended(now, ""))
	case t.Waiting() && s.link.Dead(t.Node, t.MadeAt), !t.Waiting() && t.Expiry() <= now:
		_, err = h.swap(&store.Op{}, nil)
	default:
		return true, nil
	}
	return false, err
}

// seekAgain repeats a seek whose ticket the store has lost.
func (h *seekHub) seekAgain(sk *seeker) error {
	h.service.link.AwaitWriteBacks() // a match of the player's may be written back
	running, err := h.enqueue(sk)
	switch {
	case running != "":
		h.seeker = nil
		sk.pair(running)
	case err != nil && !errors.Is(refusal(err), errUnavailable):
		h.seeker = nil
		sk.cancelled()
	}
	return err
}

func (h *seekHub) rest() (wake match.Millis, stay bool) {
	if h.failed {
		wake = h.service.link.Now() + retryAfter
	}
	return wake, h.seeker != nil
}

func (h *seekHub) dismiss(cause Cause) {
	if h.seeker != nil {
		h.seeker.session.sink.Drop(cause)
	}
}
