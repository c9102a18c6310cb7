package hub

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

const (
	liveListed = 50
	pastPage   = 20
	// maxUnfinished bounds a read when players have no limit of their own.
	maxUnfinished = 1000
)

// Match returns a match by its id, as people type it.
func (s *Service) Match(id string) (*MatchView, error) {
	key, err := matchKey(id)
	if err != nil {
		return nil, err
	}
	records, err := s.loadMending([]string{key})
	if err != nil {
		return nil, refusal(err)
	}
	if records[0].Tag == 0 {
		return nil, errNoMatch
	}
	r, err := record.DecodeMatch(records[0].Value)
	if err != nil {
		return nil, refusal(err)
	}
	return s.view(r), nil
}

// Live returns up to 50 public matches being played, the most recent first.
func (s *Service) Live() ([]*MatchView, error) {
	keys, err := s.members(store.Query{Index: record.Live, Max: store.MaxScore, Limit: liveListed, Reverse: true})
	if err != nil {
		return nil, refusal(err)
	}
	views, err := s.views(keys)
	return slices.DeleteFunc(views, func(v *MatchView) bool { return v.Match.Status != match.Playing }), err
}

// Unfinished returns the ids of the unfinished matches in which a player has a
// seat, the most recent first.
func (s *Service) Unfinished(player string) ([]string, error) {
	ids, err := s.unfinished(player)
	for i, key := range ids {
		ids[i] = key[len(record.MatchPrefix):]
	}
	return ids, refusal(err)
}

func (s *Service) unfinished(player string) (keys []string, err error) {
	limit := max(maxUnfinished, s.config.MatchesPerPlayer)
	return s.members(store.Query{Index: record.Unfinished(player), Max: store.MaxScore, Limit: limit, Reverse: true})
}

// History is a player's record over the matches that are still kept.
type History struct {
	Wins, Draws, Losses int
	// Matches is one page, the most recent first. Next, if set, names the next.
	Matches []*MatchView
	Next    string
}

// History returns a player's record, with the page of finished matches that
// follows next, or the first if that is empty.
func (s *Service) History(player, next string) (History, error) {
	after := store.Entry{Score: store.MaxScore}
	if next != "" {
		if _, err := fmt.Sscanf(next, "%d-%s", &after.Score, &after.Member); err != nil || after.Score < 0 || after.Score > store.MaxScore {
			return History{}, match.Refusal{Code: "bad_message", Message: "next must be the value that the previous page gave."}
		}
		after.Member = record.MatchPrefix + after.Member
	}
	var (
		h         History
		uncounted int
		page      []store.Entry
	)
	counts := map[match.Outcome]*int{match.Won: &h.Wins, match.Drawn: &h.Draws, match.Lost: &h.Losses, match.Uncounted: &uncounted}
	for outcome, count := range counts {
		index := record.Finished(player, outcome)
		entries, err := s.pageAfter(index, after)
		if err == nil {
			*count, err = s.link.Count(index)
		}
		if err != nil {
			return History{}, refusal(err)
		}
		page = append(page, entries...)
	}
	if slices.SortFunc(page, newestFirst); len(page) > pastPage {
		page = page[:pastPage]
		last := page[pastPage-1]
		h.Next = fmt.Sprintf("%d-%s", last.Score, last.Member[len(record.MatchPrefix):])
	}
	var err error
	h.Matches, err = s.views(keysOf(page))
	return h, err
}

func newestFirst(a, b store.Entry) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Member, a.Member))
}

// pageAfter returns over a page of entries if there are that many. It reads
// further when matches that ended in the same millisecond fill its first try.
func (s *Service) pageAfter(index store.Index, after store.Entry) ([]store.Entry, error) {
	for limit := pastPage + 2; ; limit *= 2 {
		entries, err := s.link.Range(store.Query{Index: index, Max: after.Score, Limit: limit, Reverse: true})
		exhausted := len(entries) < limit
		entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return newestFirst(e, after) <= 0 })
		if err != nil || exhausted || len(entries) > pastPage {
			return entries, err
		}
	}
}

func (s *Service) view(r *record.Match) *MatchView {
	return &MatchView{Match: r.As(s.env(r)), Timing: s.timing}
}

// views leaves out the matches that are gone or unreadable.
func (s *Service) views(keys []string) ([]*MatchView, error) {
	matches, err := s.loadMatches(keys)
	var views []*MatchView
	for _, r := range matches {
		if r != nil {
			views = append(views, s.view(r))
		}
	}
	return views, refusal(err)
}

// loadMatches gives nil for a match that is gone or unreadable.
func (s *Service) loadMatches(keys []string) ([]*record.Match, error) {
	records, err := s.link.Load(keys...)
	matches := make([]*record.Match, len(records))
	for i, r := range records {
		matches[i], _ = record.DecodeMatch(r.Value)
	}
	return matches, err
}

// loadMending gives other nodes time to write back a record before it is
// taken to be missing.
func (s *Service) loadMending(keys []string) ([]store.Record, error) {
	records, err := s.link.Load(keys...)
	if err != nil || !slices.ContainsFunc(records, func(r store.Record) bool { return r.Tag == 0 }) {
		return records, err
	}
	if doubt, err := s.link.ShouldReread(); !doubt {
		return records, err
	}
	return s.link.Load(keys...)
}

func (s *Service) members(q store.Query) ([]string, error) {
	entries, err := s.link.Range(q)
	return keysOf(entries), err
}

func keysOf(entries []store.Entry) []string {
	keys := make([]string, len(entries))
	for i, e := range entries {
		keys[i] = e.Member
	}
	return keys
}
