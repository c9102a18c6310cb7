package hub_test

import (
	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/rules"
)

// This file is a test that passes by compiling. It uses the released names that
// apidiff cannot check, which .ci/api-allowed.txt lists, as another program may.
// If it stops compiling, so does that program: mend the package, not this file.

// hasType compiles only if the variable has exactly the type T.
func hasType[T any](*T) {}

// isComparable compiles only if T works with == and as a map's key.
func isComparable[T comparable]() {}

// isUint8 compiles only if the underlying type of T is uint8.
func isUint8[T ~uint8]() {}

// releasedSink has the methods that Sink was released with.
type releasedSink interface {
	State(state *hub.Snapshot, seats [2]bool)
	Watchers(matchID string, count int)
	Seeking()
	Cancelled()
	Group(group *hub.Shared[hub.GroupView])
	Removed(groupID string)
	Drop(hub.Cause)
}

// Each interface satisfies the other, so Sink has neither gained nor lost a method.
var (
	_ hub.Sink     = releasedSink(nil)
	_ releasedSink = hub.Sink(nil)
)

// The causes are constants, and keep their values.
var (
	_ [0]bool = [hub.StoreLost]bool{}
	_ [1]bool = [hub.Outdated]bool{}
	_ [2]bool = [hub.Broken]bool{}
)

func _() {
	isUint8[hub.Cause]()
	hasType[hub.Cause](new(hub.StoreLost))
	hasType[hub.Cause](new(hub.Outdated))
	hasType[hub.Cause](new(hub.Broken))
}

func _[T any](shared *hub.Shared[T], snapshot *hub.Snapshot) {
	hasType[T](&shared.Value)
	hasType[func(func([]byte, *T) []byte) []byte](new(shared.Encoded))
	hasType[hub.Shared[hub.MatchView]](snapshot)
}

func _(view hub.MatchView) {
	isComparable[hub.MatchView]()
	hasType[match.Match](&view.Match)
	hasType[match.Timing](&view.Timing)
	_ = hub.MatchView{Match: view.Match, Timing: view.Timing}
}

func _(view hub.GroupView) {
	hasType[bool](&view.Host)
	hasType[string](&view.ID)
	hasType[string](&view.Status)
	hasType[rules.Options](&view.Rules)
	hasType[match.Clock](&view.Clock)
	hasType[bool](&view.Locked)
	hasType[bool](&view.HideStandings)
	hasType[[]hub.Standing](&view.Members)
	hasType[[]hub.Board](&view.Boards)
	_ = hub.GroupView{
		Host: true, ID: "", Status: "", Rules: view.Rules, Clock: view.Clock,
		Locked: true, HideStandings: true, Members: nil, Boards: nil,
	}
}

func _(standing hub.Standing) {
	isComparable[hub.Standing]()
	hasType[match.Player](&standing.Player)
	hasType[int](&standing.Wins)
	hasType[int](&standing.Draws)
	hasType[int](&standing.Losses)
	hasType[bool](&standing.Playing)
	hasType[bool](&standing.Seeking)
	_ = hub.Standing{Player: standing.Player, Wins: 1, Draws: 1, Losses: 1, Playing: true, Seeking: true}
}

func _(board hub.Board) {
	isComparable[hub.Board]()
	hasType[string](&board.ID)
	hasType[rules.Game](&board.Game)
	hasType[[2]string](&board.Names)
	_ = hub.Board{ID: "", Game: board.Game, Names: board.Names}
}

func _(service *hub.Service, history hub.History) {
	hasType[func(match.Player, hub.Sink) *hub.Session](new(service.Connect))
	hasType[func() ([]*hub.MatchView, error)](new(service.Live))
	hasType[func(string) (*hub.MatchView, error)](new(service.Match))
	hasType[func(string, string) ([]hub.Standing, error)](new(service.Standings))
	hasType[[]*hub.MatchView](&history.Matches)
}
