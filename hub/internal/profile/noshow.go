package profile

import (
	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/hub/internal/store"
)

// NoShows returns what a player's record holds of no-shows.
func (p *Profiles) NoShows(player string) (record.NoShows, error) {
	old, err := p.load(player)
	return old.copy().NoShows, err
}

// ChangeNoShows adds to a swap a change to a player's no-shows. The swap fails if
// their record changes first.
func (p *Profiles) ChangeNoShows(op *store.Op, player string, change func(*record.NoShows) error) error {
	old, err := p.load(player)
	if err != nil {
		return err
	}
	next := old.copy()
	if err := change(&next.NoShows); err != nil {
		return err
	}
	return old.replace(op, next)
}

// HasFinishedMatch reports whether a player has ever finished a match that was not aborted.
func (p *Profiles) HasFinishedMatch(player string) (bool, error) {
	lastEnd, err := p.config.Catalog.LastEndAt(player)
	if err != nil || lastEnd != 0 {
		return lastEnd != 0, err
	}
	kept, err := p.load(player)
	return kept.copy().Totals != record.Totals{}, err
}

// forgetNoShows clears the no-shows of a record that is due for that. It deletes a
// record that was made only to hold them.
func (p *Profiles) forgetNoShows(old stored) error {
	next := old.copy()
	if next.NoShows.Expiry() > p.config.Link.Now() {
		return nil // there has been another since the record was found due
	}
	next.NoShows = record.NoShows{}
	if *next == (record.Player{}) {
		next = nil
	}
	var op store.Op
	if err := old.replace(&op, next); err != nil {
		return err
	}
	return p.config.Link.Do(&op)
}
