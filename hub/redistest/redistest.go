// Package redistest starts real Redis servers on loopback for tests.
package redistest

import (
	"bufio"
	"context"
	"fmt"
	"io"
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

// Server is one redis-server process, which ends with its test. Only one
// goroutine at a time may call its methods.
type Server struct {
	// Addr is the host and port.
	Addr string
	// Certificate is the file that a client must trust, if the server speaks TLS.
	Certificate string

	t    testing.TB
	dir  string
	args []string
	// inCluster is set for a member of a Cluster, which talks to the other
	// members on busPort.
	inCluster bool
	busPort   string

	// cmd is the running process, or nil. exited is closed once it has ended.
	cmd    *exec.Cmd
	exited chan struct{}
}

// Start runs redis-server on a free port with no persistence, unless args say
// otherwise. Without the program it skips the test, or fails it if CI is set.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	s := &Server{t: t, args: args}
	s.start("")
	return s
}

// start runs the server for the first time, with the given configuration file.
func (s *Server) start(config string) {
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
	// Another process may take a free port before the server does, so try a few.
	for range 5 {
		s.Addr = freeAddr(t)
		if s.inCluster {
			s.busPort = port(freeAddr(t))
		}
		err = s.run()
		if err == nil {
			return
		}
	}
	t.Fatal(err)
}

// URL returns the server's address in the form that --redis takes.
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
	began := time.Now()
	for {
		answer := s.Do(command...)
		if strings.Contains(answer, text) {
			return
		}
		if time.Since(began) > patience {
			s.t.Fatalf("%v never said %q: %s", command, text, answer)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// Kill ends the process at once.
func (s *Server) Kill() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill() // It may have ended already.
		<-s.exited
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
	// The shell sends the signal, because Go defines it only on some systems.
	kill := exec.Command("sh", "-c", fmt.Sprintf("kill -%s %d", name, s.cmd.Process.Pid))
	if err := kill.Run(); err != nil {
		s.t.Fatalf("signal redis-server: %v", err)
	}
}

// commandLine returns the arguments for redis-server.
func (s *Server) commandLine() []string {
	args := []string{filepath.Join(s.dir, "redis.conf"), "--bind", "127.0.0.1", "--dir", s.dir, "--save", "", "--repl-diskless-sync-delay", "0"}
	if s.Certificate != "" {
		args = append(args, "--port", "0", "--tls-port", port(s.Addr))
	} else {
		args = append(args, "--port", port(s.Addr))
	}
	if s.inCluster {
		args = append(args, "--cluster-enabled", "yes", "--cluster-port", s.busPort)
	}
	return append(args, s.args...)
}

// run starts the process and waits until it is ready.
func (s *Server) run() error {
	cmd := exec.Command("redis-server", s.commandLine()...)
	EndWithTest(cmd)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return err
	}
	ready := make(chan struct{})
	exited := make(chan struct{})
	s.cmd = cmd
	s.exited = exited
	var log strings.Builder
	go func() {
		defer close(exited)
		if readUntilReady(out, &log) {
			close(ready)
		}
		// The server would block if nobody read the rest of its output.
		_, _ = io.Copy(io.Discard, out)
		_ = cmd.Wait() // A killed process always gives an error.
	}()
	select {
	case <-ready:
		return nil
	case <-exited:
	case <-time.After(patience):
	}
	s.Kill()
	return fmt.Errorf("redis-server did not start:\n%s", log.String())
}

// readUntilReady copies a server's output to log until the server says that it
// is ready. It reports false if the output ends first.
func readUntilReady(output io.Reader, log *strings.Builder) bool {
	lines := bufio.NewScanner(output)
	for lines.Scan() {
		line := lines.Text()
		log.WriteString(line + "\n")
		if strings.Contains(line, "Ready to accept connections") || strings.Contains(line, "Sentinel ID is") {
			return true
		}
	}
	return false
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
