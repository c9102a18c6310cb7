package hub

import "github.com/mutorere/mutorere/hub/internal/record"

// checkRoom reports why a player cannot have one more match.
func (s *Service) checkRoom(player string) error {
	if err := s.checkStored(); err != nil {
		return err
	}
	return s.checkUnfinished(player)
}

func (s *Service) checkStored() error {
	if limit := int64(s.config.MaxStored); s.link.Full() || limit > 0 && s.stored.Load() >= limit {
		return errStoreFull
	}
	return nil
}

func (s *Service) checkUnfinished(player string) error {
	if s.config.MatchesPerPlayer == 0 {
		return nil
	}
	n, err := s.link.Count(record.Unfinished(player))
	if err != nil {
		return err
	}
	return s.checkCount(n)
}

func (s *Service) checkCount(unfinished int) error {
	if limit := s.config.MatchesPerPlayer; limit > 0 && unfinished >= limit {
		return errTooManyMatches(limit)
	}
	return nil
}
