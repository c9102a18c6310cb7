// Package redistest starts real Redis servers on loopback for tests.
package redistest

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

// patience bounds every wait, and allows for a very busy machine.
const patience = time.Minute

// Server is one redis-server process, which ends with its test.
type Server struct {
	// Addr is the host and port.
	Addr string
	// Certificate is the file that a client must trust, if the server speaks TLS.
	Certificate string

	t    testing.TB
	dir  string
	args []string
	// busPort is set for a member of a Cluster.
	busPort string
	cmd     *exec.Cmd
	gone    chan struct{}
}

// Start runs redis-server on a free port with no persistence, unless args say
// otherwise. Without the program it skips the test, or fails it if CI is set.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	return (&Server{t: t, args: args}).start("")
}

func (s *Server) start(config string) *Server {
	t := s.t
	t.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal("redis-server is not installed")
		}
		t.Skip("redis-server is not installed")
	}
	s.dir = t.TempDir()
	t.Cleanup(s.Kill)
	// Sentinel and Cluster rewrite their configuration file, so there must be one.
	if err := os.WriteFile(filepath.Join(s.dir, "redis.conf"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	var err error
	for range 5 { // another process may take the port first
		if s.Addr = freeAddr(t); s.busPort != "" {
			s.busPort = port(freeAddr(t))
		}
		if err = s.run(); err == nil {
			return s
		}
	}
	t.Fatal(err)
	return nil
}

// URL is the server's address as --redis takes it.
func (s *Server) URL() string {
	if s.Certificate != "" {
		return "rediss://" + s.Addr
	}
	return "redis://" + s.Addr
}

// Do runs one command on a server without TLS, and returns its answer as text.
func (s *Server) Do(command ...any) string {
	s.t.Helper()
	options := &redis.Options{Addr: s.Addr, Protocol: 2, DisableIdentity: true, ReadTimeout: patience}
	if i := slices.Index(s.args, "--requirepass"); i >= 0 {
		options.Password = s.args[i+1]
	}
	client := redis.NewClient(options)
	defer client.Close()
	answer, err := client.Do(context.Background(), command...).Result()
	if err != nil {
		s.t.Fatalf("%v: %v", command, err)
	}
	return fmt.Sprint(answer)
}

// await repeats a command until its answer holds some text.
func (s *Server) await(text string, command ...any) {
	s.t.Helper()
	for began := time.Now(); !strings.Contains(s.Do(command...), text); time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > patience {
			s.t.Fatalf("%v never said %q: %s", command, text, s.Do(command...))
		}
	}
}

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
	args := []string{filepath.Join(s.dir, "redis.conf"), "--bind", "127.0.0.1", "--dir", s.dir, "--save", "", "--repl-diskless-sync-delay", "0"}
	if s.Certificate != "" {
		args = append(args, "--port", "0", "--tls-port", port(s.Addr))
	} else {
		args = append(args, "--port", port(s.Addr))
	}
	if s.busPort != "" {
		args = append(args, "--cluster-enabled", "yes", "--cluster-port", s.busPort)
	}
	cmd := exec.Command("redis-server", append(args, s.args...)...)
	EndWithTest(cmd)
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
	case <-time.After(patience):
	}
	s.Kill()
	return fmt.Errorf("redis-server did not start:\n%s", log.String())
}

func freeAddr(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func port(addr string) string { return addr[strings.LastIndex(addr, ":")+1:] }
