package load

import (
	"io"
	"os"
	"os/exec"
)

// Link joins the two pipes between a run and its audience.
type Link struct {
	io.Reader
	io.WriteCloser
}

// StartSelf runs this program again with other arguments, linked by its standard
// input and output. stop ends that input and waits for the program to exit.
func StartSelf(args ...string) (link Link, stop func(), err error) {
	program, err := os.Executable()
	if err != nil {
		return link, nil, err
	}
	command := exec.Command(program, args...)
	command.Stderr = os.Stderr
	link.WriteCloser, err = command.StdinPipe()
	if err != nil {
		return link, nil, err
	}
	link.Reader, err = command.StdoutPipe()
	if err != nil {
		return link, nil, err
	}
	return link, func() {
		link.Close()
		_ = command.Wait() // It has said on stderr what went wrong, if anything did.
	}, command.Start()
}
