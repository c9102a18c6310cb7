package match

// Plies is a rising list of move indexes, kept as one rune each so that a
// Match stays comparable.
type Plies string

// List returns the indexes.
func (p Plies) List() []int {
	var list []int
	for _, ply := range p {
		list = append(list, int(ply))
	}
	return list
}

func (p Plies) with(ply int) Plies { return p + Plies(rune(ply)) }

func (p Plies) before(ply int) Plies {
	for i, r := range p {
		if int(r) >= ply {
			return p[:i]
		}
	}
	return p
}
