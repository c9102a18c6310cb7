package terminal

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/wire"
)

// plain keeps a terminal from obeying text: what could begin an escape sequence,
// break a line or reorder one is shown as a replacement character.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

const day = 24 * time.Hour

// view is a state, some time after it came.
type view struct {
	*wire.State
	age time.Duration
}

func title(side string) string {
	return cmp.Or(map[string]string{"white": "White", "black": "Black"}[side], side)
}

func (v view) seat(side string) wire.Seat {
	if side == "white" {
		return v.Match.White
	}
	return v.Match.Black
}

func (v view) plays(side string) bool { return v.You == side || v.You == "both" }

func (v view) myTurn() bool { return v.Match.Status == "playing" && v.plays(v.Match.Turn) }

// left is what remains of a countdown.
func (v view) left(ms int64, running bool) time.Duration {
	left := time.Duration(ms) * time.Millisecond
	if running && !v.Match.Paused {
		left -= v.age
	}
	return max(left, 0)
}

func (v view) seconds(ms int64) int { return int((v.left(ms, true) + time.Second - 1) / time.Second) }

// clockFace rounds down, so that it never shows time that is not there.
func clockFace(d time.Duration) string {
	s := int(d.Seconds())
	switch {
	case d < 10*time.Second:
		return fmt.Sprintf("0:%02d.%d", s, d.Milliseconds()%1000/100)
	case d < time.Hour:
		return fmt.Sprintf("%d:%02d", s/60, s%60)
	case d >= day:
		return fmt.Sprintf("%dd %dh", d/day, d%day/time.Hour)
	}
	return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
}

func (v view) heading() string {
	r := v.Match.Rules
	parts := []string{"Mū Tōrere " + v.Match.ID, fmt.Sprintf("%d of %d moves", len(v.Match.Moves), r.MoveLimit)}
	if n := len(v.Match.Moves); n > 0 {
		parts = append(parts, "last "+v.Match.Moves[n-1])
	}
	if v.Match.Slow {
		parts = append(parts, "slow")
	}
	if r.Centre == "opening" {
		parts = append(parts, "opening rule")
	}
	if r.Repetition > 0 {
		parts = append(parts, "repetition draws")
	}
	return strings.Join(parts, ", ")
}

func (v view) seatLine(side string) string {
	seat, marker, clock := v.seat(side), " ", ""
	if v.Match.Status == "playing" && v.Match.Turn == side {
		marker = ">"
	}
	if seat.ClockMs != nil {
		clock = fmt.Sprintf("%7s  ", clockFace(v.left(*seat.ClockMs, v.Match.Running == side)))
	}
	var who strings.Builder
	switch {
	case seat.Player != nil:
		who.WriteString(seat.Player.Name)
	case seat.AI != "":
		who.WriteString("AI (" + seat.AI + ")")
	default:
		who.WriteString("(open seat)")
	}
	if seat.Player != nil && seat.Player.Bot {
		who.WriteString(" [bot]")
	}
	if v.plays(side) {
		who.WriteString(" (you)")
	}
	switch {
	case seat.Player == nil || v.Match.Status == "over":
	case seat.AI != "":
		who.WriteString(", the AI is standing in")
	case seat.TakeoverInMs != nil:
		fmt.Fprintf(&who, ", away: the AI stands in after %d s", v.seconds(*seat.TakeoverInMs))
	case !seat.Connected:
		who.WriteString(", away")
	}
	return fmt.Sprintf("%s %s  %s%s", marker, title(side), clock, &who)
}

func (v view) result() string {
	result := v.Match.Result
	winner, loser := title(result.Winner), "White"
	if result.Winner == "white" {
		loser = "Black"
	}
	verdict := "Drawn"
	if result.Winner != "" {
		verdict = winner + " wins"
	}
	if text, known := map[string]string{
		"blocked":    verdict + ": " + loser + " cannot move.",
		"resigned":   verdict + ": " + loser + " resigned.",
		"timeout":    verdict + ": " + loser + " ran out of time.",
		"forfeit":    verdict + ": " + loser + " left.",
		"move_limit": "Drawn: the move limit was reached.",
		"repetition": "Drawn: the same position came three times.",
		"agreed":     "Drawn by agreement.",
		"aborted":    "The match was called off.",
		"abandoned":  "The match was abandoned.",
	}[result.Reason]; known {
		return text
	}
	return verdict + ": " + result.Reason + "."
}

// status says what is happening and what the player can do about it.
func (v view) status(link string) (lines []string) {
	m := &v.Match
	switch {
	case m.Result != nil && v.You != "" && m.Offer == nil:
		lines = append(lines, v.result()+" Type rematch, new or quit.")
	case m.Result != nil:
		lines = append(lines, v.result())
	case m.Status == "waiting" && v.You != "" && m.Previous == "":
		lines = append(lines, "Waiting for the other player. Send them "+link)
	case m.Status == "waiting":
		lines = append(lines, "Waiting for both players.")
	case m.Paused:
		lines = append(lines, "Paused until a player comes back.")
	case v.myTurn() && v.You == "both":
		lines = append(lines, title(m.Turn)+"'s move: "+strings.Join(m.Legal, " or "))
	case v.myTurn():
		lines = append(lines, "Your move: "+strings.Join(m.Legal, " or "))
	default:
		lines = append(lines, title(m.Turn)+" to move.")
	}
	if m.Slow && m.Result == nil && v.You != "" && !v.myTurn() {
		lines = append(lines, "You can quit now, and come back by the same link.")
	}
	if m.FirstMoveInMs != nil && v.myTurn() {
		lines[0] += fmt.Sprintf(" (within %d s)", v.seconds(*m.FirstMoveInMs))
	}
	switch {
	case m.Offer == nil:
	case v.plays(m.Offer.By):
		lines = append(lines, "You have offered a "+m.Offer.Kind+". Type decline to withdraw it.")
	case v.You == "":
		lines = append(lines, title(m.Offer.By)+" offers a "+m.Offer.Kind+".")
	default:
		lines = append(lines, title(m.Offer.By)+" offers a "+m.Offer.Kind+". Type accept or decline.")
	}
	for _, side := range []string{"white", "black"} {
		if claim := v.seat(side).ClaimInMs; claim != nil && v.You != "" && !v.plays(side) && m.Status == "playing" && v.seconds(*claim) == 0 {
			lines = append(lines, title(side)+" has gone. Type claim to take the win.")
		}
	}
	return lines
}

func (v view) board(braille, colour bool) []string {
	if _, err := rules.ParseBoard(v.Match.Board); err != nil {
		return []string{plain("This version cannot draw the board " + v.Match.Board)}
	}
	moved := -1
	if n := len(v.Match.Moves); n > 0 {
		if move, err := rules.ParseMove(v.Match.Moves[n-1]); err == nil {
			moved = int(move.To)
		}
	}
	return drawBoard(v.Match.Board, moved, braille, colour)
}
