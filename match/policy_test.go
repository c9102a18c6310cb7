package match_test

import (
	"testing"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

func TestEachKindHasItsPolicy(t *testing.T) {
	game, err := rules.NewGame(rules.Standard())
	if err != nil {
		t.Fatal(err)
	}
	type row struct {
		listed, paired, warmUp bool
		rematch                match.Kind
	}
	for kind, want := range map[match.Kind]row{
		match.Public:   {listed: true, paired: true, rematch: match.Public},
		match.Private:  {rematch: match.Private},
		match.VersusAI: {warmUp: true, rematch: match.VersusAI},
		match.InGroup:  {paired: true, rematch: match.Private},
		"":             {},
		"unknown":      {rematch: "unknown"},
	} {
		m := match.New(match.Setup{Kind: kind, Game: game}, 0)
		policy := m.Policy()
		got := row{policy.Listed, policy.Paired, policy.WarmUp, m.Rematch().Kind}
		if got != want {
			t.Errorf("kind %q has %+v, want %+v", kind, got, want)
		}
	}
}
