package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"
)

// frame is all there is to show. Its text is already safe for a terminal.
type frame struct {
	// match is the heading, seats and board; status follows it.
	match, status []string
	// key changes when match does, its ticking clocks aside.
	key string
}

// screen is where frames go and commands come from.
type screen interface {
	// show is called after every change, and often besides.
	show(frame)
	// note shows something once, until the next command.
	note(text string)
	readLine() (string, error)
	close()
}

// transcript is the screen for pipes and screen readers: it only ever adds lines.
type transcript struct {
	in   *bufio.Scanner
	out  io.Writer
	last frame
}

func (t *transcript) show(f frame) {
	changed := f.key != t.last.key && len(f.match) > 0
	if changed {
		fmt.Fprintf(t.out, "\n%s\n", strings.Join(f.match, "\n"))
	}
	for _, line := range f.status {
		if changed || !slices.Contains(t.last.status, line) {
			t.note(line)
		}
	}
	t.last = f
}

func (t *transcript) note(text string) { fmt.Fprintln(t.out, text) }

func (t *transcript) readLine() (string, error) {
	if t.in.Scan() {
		return t.in.Text(), nil
	}
	if err := t.in.Err(); err != nil {
		return "", fmt.Errorf("read a command: %w", err)
	}
	return "", io.EOF
}

func (*transcript) close() {}

// display is the screen for a terminal: one picture, redrawn above a prompt.
type display struct {
	editor  *term.Terminal
	out     *os.File
	restore func()
	last    frame
	notice  string
	drawn   string
	columns int
	rows    int
}

const (
	enterAlternate, leaveAlternate = "\x1b[?1049h", "\x1b[?1049l"
	home, clearLine, clearBelow    = "\x1b[H", "\x1b[K", "\x1b[J"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// openDisplay returns nil unless in and out are a terminal that can be drawn on.
func openDisplay(in io.Reader, out io.Writer) *display {
	if !isTerminal(in) || !isTerminal(out) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	keys, glass := in.(*os.File), out.(*os.File)
	before, err := term.MakeRaw(int(keys.Fd()))
	if err != nil {
		return nil
	}
	fmt.Fprint(glass, enterAlternate)
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, "> ")
	return &display{editor: editor, out: glass, restore: func() { _ = term.Restore(int(keys.Fd()), before) }}
}

func (d *display) show(f frame) {
	d.last = f
	if columns, rows, err := term.GetSize(int(d.out.Fd())); err == nil && columns > 0 && (columns != d.columns || rows != d.rows) {
		d.columns, d.rows, d.drawn = columns, rows, ""
		_ = d.editor.SetSize(columns, rows)
	}
	// The editor puts the prompt, and whatever has been typed, back after a write.
	picture := home + strings.Join(slices.Concat(f.match, f.status, strings.Split(d.notice, "\n"), []string{clearBelow}), clearLine+"\n")
	if picture != d.drawn {
		d.drawn = picture
		_, _ = d.editor.Write([]byte(picture))
	}
}

func (d *display) note(text string) { d.notice, d.drawn = text, "" }

func (d *display) readLine() (string, error) {
	line, err := d.editor.ReadLine()
	if errors.Is(err, io.EOF) { // Ctrl-C or Ctrl-D.
		return "quit", nil
	}
	return line, err
}

// close leaves the last position on the ordinary screen.
func (d *display) close() {
	fmt.Fprint(d.out, leaveAlternate)
	d.restore()
	for _, line := range d.last.match {
		fmt.Fprintln(d.out, line)
	}
}

// input is a tidied line, or the reason that there are no more.
type input struct {
	line string
	err  error
}

// readLines reads ahead of the game by one line.
func readLines(ctx context.Context, s screen) <-chan input {
	lines := make(chan input)
	go func() {
		for {
			line, err := s.readLine()
			line = strings.ToLower(strings.TrimSpace(line))
			if line == "q" {
				line = "quit"
			}
			select {
			case lines <- input{line, err}:
			case <-ctx.Done():
				return
			}
			if err != nil || line == "quit" {
				return
			}
		}
	}()
	return lines
}
