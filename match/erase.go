package match

// erase takes a player out of the match, and shows p.Name on their seats. If the
// match is unfinished, they resign it, or it is aborted if it has not begun.
func (m *Match) erase(p Player) {
	for _, side := range bothSides {
		if !m.Plays(p.ID)[side] || m.Naming[side].Erased {
			continue
		}
		switch m.Status {
		case Waiting:
			m.end(Result{Reason: Aborted})
		case Playing:
			m.end(win(side.Other(), Resigned))
		case Over:
			m.setOffer(Offer{})
		}
		m.Seats[side].Player.Name = p.Name
		m.Naming[side] = Naming{Withheld: true, Erased: true, Edits: m.Naming[side].Edits + 1}
	}
}
