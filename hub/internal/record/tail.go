package record

import (
	"encoding/binary"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// tail writes or reads the tagged fields that follow a record's fixed ones, in the
// wire format of Protocol Buffers. A field with its zero value is left out.
//
// To add a field, give it a tag that its kind of record has never used, and add a
// line to that kind's taggedFields. The format's number stays as it is, because a
// node keeps the tags that it does not know and writes them back unchanged.
type tail struct {
	direction direction
	// data is the whole record, as far as it has been written.
	data []byte
	// field lays out one field at a time. It is kept here so that writing a field
	// allocates nothing.
	field codec
	// unread holds the fields that nothing has asked for yet.
	unread []taggedField
	// invalid is set once a value has not fitted the format.
	invalid bool
}

type taggedField struct {
	tag      protowire.Number
	wireType protowire.Type
	// whole is the field as it was stored, and value the part after its tag.
	whole, value []byte
}

// unknownTags holds the fields that a newer release added, as it stored them.
type unknownTags string

func readTail(data []byte) tail {
	t := tail{direction: reading}
	for len(data) > 0 {
		tag, wireType, size := protowire.ConsumeField(data)
		if size < 0 {
			t.invalid = true
			break
		}
		_, _, tagSize := protowire.ConsumeTag(data)
		t.unread = append(t.unread, taggedField{tag: tag, wireType: wireType, whole: data[:size], value: data[tagSize:size]})
		data = data[size:]
	}
	return t
}

// take returns the value under a tag, if the tail has one.
func (t *tail) take(tag protowire.Number, wireType protowire.Type) (value []byte, found bool) {
	hasTag := func(field taggedField) bool { return field.tag == tag }
	i := slices.IndexFunc(t.unread, hasTag)
	if i < 0 {
		return nil, false
	}
	field := t.unread[i]
	t.unread = slices.Delete(t.unread, i, i+1)
	if field.wireType != wireType || slices.ContainsFunc(t.unread, hasTag) {
		t.invalid = true
		return nil, false
	}
	return field.value, true
}

// taggedValue holds one value of any type, laid out by one of codec.go's functions
// or by a function made of them.
func taggedValue[T comparable](t *tail, tag protowire.Number, value *T, layout func(*codec, *T)) {
	var zero T
	if t.direction == reading || *value != zero {
		tagged(t, tag, value, layout)
	}
}

// taggedList holds a slice, each of whose items is laid out by the function.
func taggedList[T any](t *tail, tag protowire.Number, items *[]T, layout func(*codec, *T)) {
	if t.direction == writing && len(*items) == 0 {
		return
	}
	tagged(t, tag, items, func(c *codec, items *[]T) {
		for i := range list(c, items) {
			layout(c, &(*items)[i])
		}
	})
}

func tagged[T any](t *tail, tag protowire.Number, value *T, layout func(*codec, *T)) {
	if t.direction == writing {
		t.data = protowire.AppendTag(t.data, tag, protowire.BytesType)
		start := len(t.data)
		t.field = codec{direction: writing, data: t.data}
		layout(&t.field, value)
		t.invalid = t.invalid || t.field.invalid
		// The length goes before the value, but is known only now.
		length := protowire.AppendVarint(make([]byte, 0, binary.MaxVarintLen64), uint64(len(t.field.data)-start))
		t.data = slices.Insert(t.field.data, start, length...)
		return
	}
	field, found := t.take(tag, protowire.BytesType)
	if !found {
		return
	}
	content, _ := protowire.ConsumeBytes(field) // readTail has checked its length
	c := codec{direction: reading, data: content}
	layout(&c, value)
	t.invalid = t.invalid || c.invalid || len(c.data) > 0
}

// keepUnknown holds whatever no other line asked for. It comes last.
func (t *tail) keepUnknown(kept *unknownTags) {
	if t.direction == writing {
		t.data = append(t.data, *kept...)
		return
	}
	var fields []byte
	for _, field := range t.unread {
		fields = append(fields, field.whole...)
	}
	*kept = unknownTags(fields)
}
