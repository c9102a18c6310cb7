package catalog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// PageSize is how many finished matches are listed at a time.
const PageSize = 20

// outcomes lists those that have an index of finished matches.
var outcomes = []match.Outcome{match.Won, match.Drawn, match.Lost, match.Uncounted}

var errBadCursor = match.Refusal{Code: "bad_message", Message: "next must be the value that the previous page gave."}

// Page is part of the list of a player's finished matches, the most recent first.
type Page struct {
	Matches []*record.Match
	// Next is the cursor of the following page, if there is one.
	Next string
}

// Finished returns the page at a cursor. The empty cursor names the first page.
func (c *Catalog) Finished(player, cursor string) (Page, error) {
	after, err := parseCursor(cursor)
	if err != nil {
		return Page{}, err
	}
	// Each outcome has an index of its own, and the page merges them.
	var entries []store.Entry
	for _, outcome := range outcomes {
		more, err := c.entriesAfter(record.Finished(player, outcome), after)
		if err != nil {
			return Page{}, err
		}
		entries = append(entries, more...)
	}
	slices.SortFunc(entries, newestFirst)

	var page Page
	if len(entries) > PageSize {
		entries = entries[:PageSize]
		page.Next = formatCursor(entries[PageSize-1])
	}
	page.Matches, err = c.Matches(keysOf(entries))
	return page, err
}

// CountFinished counts a player's stored matches of one outcome.
func (c *Catalog) CountFinished(player string, outcome match.Outcome) (int, error) {
	return c.Link.Count(record.Finished(player, outcome))
}

// LastMatchAt returns when the latest of a player's stored matches ended. That is
// now if one is unfinished, and zero if there is none.
func (c *Catalog) LastMatchAt(player string) (match.Millis, error) {
	unfinished, err := c.Link.Count(record.Unfinished(player))
	if err != nil || unfinished > 0 {
		return c.Link.Now(), err
	}
	return c.LastEndAt(player)
}

// LastEndAt returns when the latest of a player's stored, finished matches ended, or zero.
func (c *Catalog) LastEndAt(player string) (match.Millis, error) {
	var last match.Millis
	for _, outcome := range outcomes {
		newest, err := c.Link.Range(store.Query{Index: record.Finished(player, outcome), Max: store.MaxScore, Limit: 1, Reverse: true})
		if err != nil {
			return 0, err
		}
		if len(newest) > 0 {
			last = max(last, match.Millis(newest[0].Score))
		}
	}
	return last, nil
}

func formatCursor(last store.Entry) string {
	return fmt.Sprintf("%d-%s", last.Score, record.ID(last.Member))
}

func parseCursor(cursor string) (store.Entry, error) {
	if cursor == "" {
		return store.Entry{Score: store.MaxScore}, nil
	}
	var (
		endedAt int64
		id      string
	)
	_, err := fmt.Sscanf(cursor, "%d-%s", &endedAt, &id)
	if err != nil || endedAt < 0 || endedAt > store.MaxScore {
		return store.Entry{}, errBadCursor
	}
	return store.Entry{Score: endedAt, Member: record.MatchKey(id)}, nil
}

func newestFirst(a, b store.Entry) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Member, a.Member))
}

// entriesAfter returns more than a page of entries, if there are that many. It
// reads further when matches that ended in one millisecond fill its first try.
func (c *Catalog) entriesAfter(index store.Index, after store.Entry) ([]store.Entry, error) {
	for limit := PageSize + 2; ; limit *= 2 {
		entries, err := c.Link.Range(store.Query{Index: index, Max: after.Score, Limit: limit, Reverse: true})
		if err != nil {
			return nil, err
		}
		exhausted := len(entries) < limit
		entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return newestFirst(e, after) <= 0 })
		if exhausted || len(entries) > PageSize {
			return entries, nil
		}
	}
}
