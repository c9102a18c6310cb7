package record

import (
	"encoding/binary"
	"slices"

	"github.com/mutorere/mutorere/hub/internal/store"
)

// codec writes or reads fields one after another. A format is one layout
// function that serves both ways, so the two cannot drift apart. Writing never
// assigns to a field, since stored values are shared between goroutines.
type codec struct {
	data    []byte
	reading bool
	bad     bool
}

func encode[R any](r *R, layout func(*R, *codec)) []byte {
	if r == nil {
		return nil
	}
	c := codec{data: []byte{format}}
	layout(r, &c)
	return c.data
}

func decode[R any](value []byte, layout func(*R, *codec)) (*R, error) {
	data, err := body(value)
	if err != nil {
		return nil, err
	}
	r, c := new(R), codec{data: data, reading: true}
	if layout(r, &c); c.bad || len(c.data) > 0 {
		return nil, ErrDamaged
	}
	return r, nil
}

func (c *codec) require(ok bool) { c.bad = c.bad || !ok }

func (c *codec) take(n int) []byte {
	if c.require(n <= len(c.data)); c.bad {
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// number holds 0 to store.MaxScore, as a varint.
func number[N ~int | ~int64](c *codec, n *N) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.data)
	if c.require(size > 0 && value <= store.MaxScore); !c.bad {
		*n, c.data = N(value), c.data[size:]
	}
}

func text[S ~string](c *codec, s *S) {
	length := len(*s)
	if number(c, &length); c.reading {
		*s = S(c.take(length))
	} else {
		c.data = append(c.data, *s...)
	}
}

func choice[T comparable](c *codec, value *T, among []T) {
	place := slices.Index(among, *value)
	number(c, &place)
	if c.require(0 <= place && place < len(among)); c.reading && !c.bad {
		*value = among[place]
	}
}

var truths = []bool{false, true}

func flag(c *codec, b *bool) { choice(c, b, truths) }

// list holds a slice's length, and returns it for the caller to lay out each item.
func list[T any](c *codec, items *[]T) int {
	length := len(*items)
	if number(c, &length); c.reading && length > 0 {
		// Every item takes a byte at least, which bounds what damage can allocate.
		if c.require(length <= len(c.data)); c.bad {
			return 0
		}
		*items = make([]T, length)
	}
	return length
}
