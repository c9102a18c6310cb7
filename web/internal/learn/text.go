package learn

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/mutorere/mutorere/rules"
	"github.com/mutorere/mutorere/web/internal/options"
)

// writeText returns the form of a game that is offered for copying.
func writeText(g rules.Game) string {
	var text strings.Builder
	if g.Options() != rules.Standard() {
		// In full, so that it means the same whatever rules are sent beside it.
		fmt.Fprintln(&text, "Rules:", strings.Join(settings(g.Options()), " "))
	}
	for ply := range g.Ply() {
		if ply%2 == 0 {
			fmt.Fprintf(&text, "%d. %s", ply/2+1, g.Move(ply))
		} else {
			fmt.Fprintf(&text, " %s\n", g.Move(ply))
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// ReadText plays a pasted game. Its rules line, if any, overrides o.
func ReadText(text string, o rules.Options) (rules.Game, error) {
	s := scan(text)
	if err := applyRulesLine(&o, s.rules); err != nil {
		return rules.Game{}, badRules(fmt.Errorf("in the Rules line, %w", err))
	}
	g, err := replayScored(o, s.moves)
	if badMove, ok := errors.AsType[*MoveError](err); ok {
		advise(badMove, o, s.moves)
	}
	switch {
	case err != nil:
		return g, err
	case s.unread.token != "":
		return g, s.unread.unreadable(len(s.moves))
	case g.Ply() == 0:
		return g, badMessage("There are no moves in this text. Write each move as from-to, like 4-0.")
	}
	return g, nil
}

// replayScored lets a finished game be followed by its score.
func replayScored(o rules.Options, moves []written) (rules.Game, error) {
	g, err := replay(o, moves)
	if g.Outcome() == rules.Blocked && scoreAt(moves, g.Ply()) {
		return g, nil
	}
	return g, err
}

// scoreAt reports whether the move at ply may be a closing score. 1-0 and 0-1
// are also moves, so only the board can tell.
func scoreAt(moves []written, ply int) bool {
	return ply == len(moves)-1 && isScore(moves[ply].token)
}

func isScore(token string) bool { return token == "1-0" || token == "0-1" }

// advise adds the likely cure to the refusal of a move.
func advise(refused *MoveError, o rules.Options, moves []written) {
	if refused.Ply > 0 && scoreAt(moves, refused.Ply) {
		refused.Message += " If that is the score, leave it out."
	}
	if other, ok := fittingRules(o, moves); ok {
		refused.Fits = new(options.Wire(other))
		refused.Message += fmt.Sprintf(" Every move is legal under other rules: to use them, put the line %q above the moves.",
			"Rules: "+strings.Join(changes(other, o), " "))
	}
}

// fittingRules finds the rules nearest to o under which all moves are legal.
func fittingRules(o rules.Options, moves []written) (best rules.Options, found bool) {
	for _, points := range boardSizes {
		// Each bit of variant changes one option: first, centre, moveLimit, repetition.
		for variant := range 1 << 4 {
			other := o
			other.Points = points
			other.First ^= rules.Side(variant & 1)
			other.Centre ^= rules.Centre(variant >> 1 & 1)
			if variant&4 != 0 {
				other.MoveLimit = rules.MaxMoveLimit
			}
			if variant&8 != 0 {
				other.Repetition = 0
			}
			if found && len(changes(other, o)) >= len(changes(best, o)) {
				continue
			}
			if _, err := replayScored(other, moves); err == nil {
				best, found = other, true
			}
		}
	}
	return best, found
}

func settings(o rules.Options) []string {
	return []string{
		fmt.Sprint("points=", o.Points),
		fmt.Sprint("first=", o.First),
		fmt.Sprint("centre=", o.Centre),
		fmt.Sprint("moveLimit=", o.MoveLimit),
		fmt.Sprint("repetition=", o.Repetition),
	}
}

// changes returns the settings in which o differs from base.
func changes(o, base rules.Options) []string {
	var changed []string
	unchanged := settings(base)
	for i, setting := range settings(o) {
		if setting != unchanged[i] {
			changed = append(changed, setting)
		}
	}
	return changed
}

var settingPattern = regexp.MustCompile(`(\w+) *[=:] *(\w+)`)

// spellings maps what people type, in lower case, to an option's name.
var spellings = map[string]string{"movelimit": "moveLimit", "center": "centre"}

func applyRulesLine(o *rules.Options, line string) error {
	line = strings.ToLower(line)
	if strings.Trim(settingPattern.ReplaceAllString(line, ""), ` ,;."`) != "" {
		return errors.New("write each option as name=value, like points=10 first=black")
	}
	for _, setting := range settingPattern.FindAllStringSubmatch(line, -1) {
		name, value := setting[1], setting[2]
		if known, ok := spellings[name]; ok {
			name = known
		}
		if _, err := strconv.Atoi(value); err != nil {
			value = strconv.Quote(value)
		}
		if err := options.Set(o, name, []byte(value)); err != nil {
			return err
		}
	}
	return o.Validate()
}
