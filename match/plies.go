package match

// Plies is a rising list of move indexes. It is a string with one rune for each
// index, because a slice would stop a Match from being comparable.
type Plies string

// List returns the indexes.
func (p Plies) List() []int {
	var list []int
	for _, ply := range p {
		list = append(list, int(ply))
	}
	return list
}

// with returns the list with the ply added at its end.
func (p Plies) with(ply int) Plies { return p + Plies(rune(ply)) }

// before returns the part of the list that is lower than the limit.
func (p Plies) before(limit int) Plies {
	for offset, ply := range p {
		if int(ply) >= limit {
			return p[:offset]
		}
	}
	return p
}
