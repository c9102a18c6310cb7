package main

import (
	"reflect"
	"testing"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

func TestPlayFlagsPickOneWayIn(t *testing.T) {
	link := client.Join{Match: "k3f9x2m7qa"}
	for _, c := range []struct {
		flags       playCommand
		named, want client.Message
	}{
		{playCommand{Points: 6, Clock: "1+0"}, nil, client.Seek{Rules: wire.Rules{Points: 6}, Clock: wire.Clock{InitialMs: 60_000}, Humans: true}},
		{playCommand{}, nil, client.Seek{Any: true, Humans: true}},
		{playCommand{Bots: true}, nil, client.Seek{Any: true}},
		{playCommand{AI: "easy", Side: "black"}, nil, client.Create{AI: "easy", Side: "black"}},
		{playCommand{Side: "both"}, nil, client.Create{Side: "both"}},
		{playCommand{Invite: true}, nil, client.Create{}},
		{playCommand{Slow: true, Clock: "2d/move"}, nil, client.Create{Slow: true, Clock: wire.Clock{PerMoveMs: 172_800_000}}},
		{playCommand{Clock: "10s-300ms/move"}, nil, client.Seek{Clock: wire.Clock{PerMoveMs: 10_000, ShrinkMs: 300}, Humans: true}},
		{playCommand{Clock: "10/move"}, nil, nil},
		{playCommand{Watch: true}, nil, client.Watch{}},
		{playCommand{Name: "Ana"}, link, link},
		{playCommand{Points: 6}, link, nil},
		{playCommand{Side: "white"}, nil, nil},
	} {
		if got, err := c.flags.request(c.named); !reflect.DeepEqual(got, c.want) || (err != nil) != (c.want == nil) {
			t.Errorf("%+v gave %#v, %v", c.flags, got, err)
		}
	}
}
