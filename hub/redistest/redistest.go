// Package redistest starts real Redis servers on loopback for tests.
package redistest

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const startTimeout = 20 * time.Second

// Server is one redis-server process, which ends with its test.
type Server struct {
	// Addr is the host and port.
	Addr string

	t    testing.TB
	dir  string
	args []string
	cmd  *exec.Cmd
	gone chan struct{}
}

// Start runs redis-server on a free port with no persistence, unless args say
// otherwise. Without the program it skips the test, or fails it if CI is set.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal("redis-server is not installed")
		}
		t.Skip("redis-server is not installed")
	}
	s := &Server{t: t, dir: t.TempDir(), args: args}
	t.Cleanup(s.Kill)
	// Sentinel and Cluster rewrite their configuration file, so there must be one.
	if err := os.WriteFile(filepath.Join(s.dir, "redis.conf"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	var err error
	for range 5 { // another process may take the port first
		if s.Addr, err = freeAddr(); err == nil {
			err = s.run()
		}
		if err == nil {
			return s
		}
	}
	t.Fatal(err)
	return nil
}

// URL is the server's address as --redis takes it.
func (s *Server) URL() string { return "redis://" + s.Addr }

// Kill ends the process at once.
func (s *Server) Kill() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill() // it may have gone already
		<-s.gone
		s.cmd = nil
	}
}

// Restart kills the server if it runs, and starts it on the same port and
// folder. Unless it was told to persist, it comes back empty.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	if err := s.run(); err != nil {
		s.t.Fatal(err)
	}
}

// Freeze stops the process without closing its connections.
func (s *Server) Freeze() { s.signal("STOP") }

// Thaw lets a frozen process go on.
func (s *Server) Thaw() { s.signal("CONT") }

func (s *Server) signal(name string) {
	s.t.Helper()
	// Through the shell, because Go has these signals only on some systems.
	if err := exec.Command("sh", "-c", fmt.Sprintf("kill -%s %d", name, s.cmd.Process.Pid)).Run(); err != nil {
		s.t.Fatalf("signal redis-server: %v", err)
	}
}

func (s *Server) run() error {
	_, port, _ := net.SplitHostPort(s.Addr)
	args := []string{filepath.Join(s.dir, "redis.conf"), "--bind", "127.0.0.1", "--port", port, "--dir", s.dir, "--save", ""}
	cmd := exec.Command("redis-server", append(args, s.args...)...)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return err
	}
	ready, gone := make(chan struct{}), make(chan struct{})
	s.cmd, s.gone = cmd, gone
	var log strings.Builder
	go func() {
		defer close(gone)
		for lines, up := bufio.NewScanner(out), false; lines.Scan(); {
			if line := lines.Text(); !up {
				log.WriteString(line + "\n")
				if up = strings.Contains(line, "Ready to accept connections") || strings.Contains(line, "Sentinel ID is"); up {
					close(ready)
				}
			}
		}
		_ = cmd.Wait() // it is killed, so this always fails
	}()
	select {
	case <-ready:
		return nil
	case <-gone:
	case <-time.After(startTimeout):
	}
	s.Kill()
	return fmt.Errorf("redis-server did not start:\n%s", log.String())
}

func freeAddr() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
