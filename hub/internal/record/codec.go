package record

import (
	"encoding/binary"
	"slices"

	"github.com/mutorere/mutorere/hub/internal/store"
)

type direction uint8

const (
	writing direction = iota
	reading
)

// codec writes or reads fields one after another. Writing never assigns to a
// field, because stored values are shared between goroutines.
type codec struct {
	direction direction
	// data is what has been written, or what is left to read.
	data []byte
	// invalid is set once a value has not fitted the format.
	invalid bool
}

// require marks the record invalid unless ok.
func (c *codec) require(ok bool) {
	c.invalid = c.invalid || !ok
}

// take reads n bytes.
func (c *codec) take(n int) []byte {
	c.require(n <= len(c.data))
	if c.invalid {
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// integer is a type that a number can be stored from.
type integer interface{ ~uint8 | ~int | ~int64 }

// fits reports whether a number may be stored. A negative one converts to one that may not.
func fits(n uint64) bool { return n <= store.MaxScore }

// number holds 0 to store.MaxScore, as a varint.
func number[N integer](c *codec, n *N) {
	if c.direction == writing {
		c.require(fits(uint64(*n)))
		c.data = binary.AppendUvarint(c.data, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.data)
	c.require(size > 0 && fits(value) && uint64(N(value)) == value)
	if !c.invalid {
		*n = N(value)
		c.data = c.data[size:]
	}
}

// text holds a length and that many bytes.
func text[S ~string](c *codec, s *S) {
	length := len(*s)
	number(c, &length)
	if c.direction == writing {
		c.data = append(c.data, *s...)
		return
	}
	*s = S(c.take(length))
}

// choice holds one of a list of values, as its place in the list.
func choice[T comparable](c *codec, value *T, among []T) {
	place := slices.Index(among, *value)
	number(c, &place)
	c.require(0 <= place && place < len(among))
	if c.direction == reading && !c.invalid {
		*value = among[place]
	}
}

var truths = []bool{false, true}

func flag(c *codec, b *bool) { choice(c, b, truths) }

// list holds a slice's length, and returns it so that the caller can lay out each item.
func list[T any](c *codec, items *[]T) int {
	length := len(*items)
	number(c, &length)
	if c.direction == writing || length == 0 {
		return length
	}
	// Every item takes at least a byte, which bounds what damage can allocate.
	c.require(length <= len(c.data))
	if c.invalid {
		return 0
	}
	*items = make([]T, length)
	return length
}
