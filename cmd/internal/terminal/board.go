package terminal

import (
	"math"
	"strconv"
	"strings"
)

const (
	boardColumns, boardRows = 43, 17
	// A character is 2 dots wide and 4 high, as in Braille, which makes dots square.
	dotsAcross, dotsDown = 2, 4
	// Distances from the pūtahi, in dots.
	tipRadius, notchRadius = 28.0, 15.0
)

type point struct{ x, y float64 }

// canvas is a grid of characters, with lines drawn beneath them in dots.
type canvas struct {
	text [boardRows][boardColumns]string
	dots [boardRows][boardColumns]rune
}

// polar is the point at a fraction of a turn clockwise from the top.
func polar(turn, radius float64) point {
	sin, cos := math.Sincos(2 * math.Pi * turn)
	return point{boardColumns*dotsAcross/2 + radius*sin, boardRows*dotsDown/2 - radius*cos}
}

func (p point) cell() (row, column int) { return int(p.y) / dotsDown, int(p.x) / dotsAcross }

func (c *canvas) line(from, to point) {
	braille := [dotsDown][dotsAcross]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	steps := math.Ceil(max(math.Abs(to.x-from.x), math.Abs(to.y-from.y)))
	for step := 0.0; step <= steps; step++ {
		p := point{from.x + (to.x-from.x)*step/steps, from.y + (to.y-from.y)*step/steps}
		row, column := p.cell()
		c.dots[row][column] |= braille[int(p.y)%dotsDown][int(p.x)%dotsAcross]
	}
}

// stroke draws with one character a row or a column, for output without Braille.
func (c *canvas) stroke(from, to point) {
	fromRow, fromColumn := from.cell()
	toRow, toColumn := to.cell()
	rows, columns := float64(toRow-fromRow), float64(toColumn-fromColumn)
	steps := max(math.Abs(rows), math.Abs(columns)/2)
	for step := 0.0; step <= steps; step++ {
		c.text[fromRow+int(math.Round(rows*step/steps))][fromColumn+int(math.Round(columns*step/steps))] = "."
	}
}

func (c *canvas) write(row, column int, text, style string) {
	for i, r := range text {
		c.text[row][column+i] = styled(string(r), style)
	}
}

// drawBoard draws the star with its pieces. The piece on the point moved is
// bracketed. Without Braille the star is drawn in ASCII, as its spokes and rim.
func drawBoard(board string, moved int, braille, colour bool) []string {
	var c canvas
	points := len(board) - 1
	turn := func(kāwai int) float64 { return (float64(kāwai) - 0.5) / float64(points) }
	centre := polar(0, 0)
	for kāwai := 1; kāwai <= points; kāwai++ {
		tip, next := polar(turn(kāwai), tipRadius), polar(turn(kāwai+1), tipRadius)
		if notch := polar(float64(kāwai)/float64(points), notchRadius); braille {
			c.line(centre, tip)
			c.line(tip, notch)
			c.line(notch, next)
		} else {
			c.stroke(centre, tip)
			c.stroke(tip, next)
		}
	}
	for at, piece := range []byte(board) {
		face, style := "( )", ""
		switch piece {
		case 'w':
			face, style = "(W)", "1;30;107"
		case 'b':
			face, style = "(B)", "1;97;44"
		}
		if at == moved {
			face = "[" + face[1:2] + "]"
		}
		if !colour {
			style = ""
		}
		place, label := centre, strconv.Itoa(at)
		if at > 0 {
			place = polar(turn(at), tipRadius)
		}
		row, column := place.cell()
		c.write(row, column-1, face, style)
		if place.x < centre.x-1 {
			c.write(row, column-2-len(label), label+" ", "")
		} else {
			c.write(row, column+2, " "+label+" ", "")
		}
	}
	return c.lines()
}

func (c *canvas) lines() (lines []string) {
	for row := range boardRows {
		var line strings.Builder
		for column := range boardColumns {
			text, dots := c.text[row][column], c.dots[row][column]
			switch {
			case text != "":
				line.WriteString(text)
			case dots != 0:
				line.WriteRune('\u2800' + dots)
			default:
				line.WriteByte(' ')
			}
		}
		if drawn := strings.TrimRight(line.String(), " "); drawn != "" {
			lines = append(lines, drawn)
		}
	}
	return lines
}

func styled(text, style string) string {
	if style == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[m"
}
