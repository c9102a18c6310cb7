package matchmaking

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mutorere/mutorere/hub/internal/record"
	"github.com/mutorere/mutorere/match"
)

var testClocks = map[string]match.Clock{
	"59s": {Initial: 59_999}, "1m": {Initial: 60_000}, "3m": {Initial: 180_000}, "15m": {Initial: 900_000}, "16m": {Initial: 900_001},
	"move": {PerMove: match.PerMoveClock{Allowance: 120_000}},
}

// queueOf makes tickets from descriptions such as "3m any". Their players are a, b, c and
// so on, who came a second apart from the time 1000.
func queueOf(descriptions string) (tickets []record.StoredTicket) {
	for i, description := range strings.Split(descriptions, ",") {
		has := func(word string) bool { return strings.Contains(description, word) }
		t := &record.Ticket{Clock: testClocks[strings.Fields(description)[0]], Any: has("any"), Humans: has("humans")}
		t.Player = match.Player{ID: string(rune('a' + i)), Bot: has("bot")}
		t.Since, t.Doubted = match.Millis(1000*(i+1)), has("doubted")
		if has("six") {
			t.Rules.Points = 6
		}
		if has("avoids") {
			t.Avoids = record.Avoidance{Player: "a", Until: 9000}
		}
		tickets = append(tickets, record.StoredTicket{Ticket: t})
	}
	return tickets
}

func TestWhoIsPairedAndOnWhoseTerms(t *testing.T) {
	for _, c := range []struct {
		queue string
		now   match.Millis
		// want has the two players and then the one whose terms they play, for each pair.
		want    string
		retryAt match.Millis
	}{
		{queue: "3m, 3m, 3m, 3m, 3m", want: "ab:a cd:c"},
		{queue: "3m, 1m, 3m six"},
		{queue: "3m any, 1m six", want: "ab:b"},
		{queue: "15m, 3m any", want: "ab:a"},
		{queue: "3m any, 1m any", want: "ab:a"},
		{queue: "3m any, 59s, 16m, move"},
		{queue: "move any, 3m any", want: "ab:b"},
		{queue: "move any, 59s any"},
		{queue: "move six, move any", want: "ab:a"},
		{queue: "3m bot, 3m humans, 3m", want: "ac:a"},
		{queue: "3m humans any, 1m bot any, 15m", want: "ac:c"},
		{queue: "3m, 3m avoids", now: 8999, retryAt: 9000},
		{queue: "3m, 3m avoids", now: 9000, want: "ab:a"},
		{queue: "3m, 3m avoids, 3m", now: 8999, want: "ac:a"},
		{queue: "3m doubted, 3m", now: 11_999, retryAt: 12_000},
		{queue: "3m doubted, 3m", now: 12_000, want: "ba:a"},
		{queue: "3m doubted, 3m, 3m", now: 60_000, want: "bc:b"},
		{queue: "3m doubted, 3m doubted", now: 12_000, want: "ab:a"},
	} {
		pairs, retryAt := pair(queueOf(c.queue), c.now)
		var got []string
		for _, p := range pairs {
			got = append(got, fmt.Sprintf("%s%s:%s", p.tickets[0].Player.ID, p.tickets[1].Player.ID, p.terms.Player.ID))
		}
		if strings.Join(got, " ") != c.want || len(pairs) == 0 && retryAt != c.retryAt {
			t.Errorf("%s at %d: got %v and a retry at %d, want %s and %d", c.queue, c.now, got, retryAt, c.want, c.retryAt)
		}
	}
}
