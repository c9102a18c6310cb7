package profile

import (
	"github.com/mutorere/mutorere/hub/internal/store"
	"github.com/mutorere/mutorere/match"
)

// Erase deletes a player's record, unless it tells of play after the given time.
func (p *Profiles) Erase(player string, at match.Millis) error {
	for {
		old, err := p.load(player)
		if err != nil || old.tag == 0 || old.copy().LastMatchAt > at {
			return err
		}
		var op store.Op
		if err := old.replace(&op, nil); err != nil {
			return err
		}
		err = p.config.Link.Do(&op)
		if err != nil || !op.Conflict {
			return err
		}
	}
}
