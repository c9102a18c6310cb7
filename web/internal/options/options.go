// Package options converts rule options to and from their JSON form.
package options

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/wire"
)

// Parse reads the rules of a request. Whatever is absent or null takes its
// default. An error names the option at fault.
func Parse(raw json.RawMessage) (rules.Options, error) {
	o := rules.Standard()
	if len(raw) == 0 {
		return o, nil
	}
	// A struct would match keys in any letter case, and hide a misspelling.
	var fields map[string]json.RawMessage
	if json.Unmarshal(raw, &fields) != nil {
		return rules.Options{}, errors.New(`rules must be an object, like {"points":8}`)
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if err := Set(&o, key, fields[key]); err != nil {
			return rules.Options{}, err
		}
	}
	if err := o.Validate(); err != nil {
		return rules.Options{}, err
	}
	return o, nil
}

// Set changes the option named key to a JSON value, and leaves ranges to
// [rules.Options.Validate].
func Set(o *rules.Options, key string, value json.RawMessage) error {
	switch key {
	case "points":
		return number(&o.Points, value, "points must be the number 6, 8, 10 or 12")
	case "first":
		return word(&o.First, value, rules.ParseSide, "first must be white or black")
	case "centre":
		return word(&o.Centre, value, rules.ParseCentre, "centre must be always or opening")
	case "moveLimit":
		return number(&o.MoveLimit, value,
			fmt.Sprintf("moveLimit must be a whole number from %d to %d", rules.MinMoveLimit, rules.MaxMoveLimit))
	case "repetition":
		return number(&o.Repetition, value, "repetition must be the number 0 or 3")
	}
	return fmt.Errorf("%.20q is not a rule option: they are points, first, centre, moveLimit and repetition", key)
}

func number(option *int, value json.RawMessage, complaint string) error {
	if json.Unmarshal(value, option) != nil {
		return errors.New(complaint)
	}
	return nil
}

func word[T fmt.Stringer](option *T, value json.RawMessage, parse func(string) (T, error), complaint string) error {
	text := (*option).String() // what null leaves in place
	err := json.Unmarshal(value, &text)
	if err == nil {
		*option, err = parse(text)
	}
	if err != nil {
		return errors.New(complaint)
	}
	return nil
}

// Wire returns o as it is sent.
func Wire(o rules.Options) wire.Rules {
	return wire.Rules{
		Points:     o.Points,
		First:      o.First.String(),
		Centre:     o.Centre.String(),
		MoveLimit:  o.MoveLimit,
		Repetition: o.Repetition,
	}
}
