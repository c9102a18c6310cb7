//go:build unix

package systemtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/mutorere/mutorere/hub/redistest"
	"github.com/mutorere/mutorere/web/wire"
)

var (
	playLine  = regexp.MustCompile(`http://(127\.0\.0\.1:\d+)\n`)
	adminLine = regexp.MustCompile(`"admin listening" addr=(\S+)\n`)
	web       = &http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
)

// secret is part of every password, and no node may ever print it.
const secret = "kumara"

// output collects what a process writes.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// node is a server that can be ended and started again. Each life has new
// ports, since another process may have taken the old ones.
type node struct {
	t *testing.T
	// home is its working folder and its user's home.
	home      string
	args, env []string
	// wrapper is a command that prepares the way, and then becomes the program.
	wrapper []string
	// program, unless empty, runs in place of the working tree's.
	program string

	cmd         *exec.Cmd
	gone        chan struct{}
	stdout, log *output
	admin       string
	addr        atomic.Pointer[string] // nil while it is down
}

// newNode prepares a node. Its ports come from the environment, so that a test
// can override them either way.
func newNode(t *testing.T, args ...string) *node {
	n := &node{t: t, home: t.TempDir(), args: args}
	n.env = []string{"HOME=" + n.home, "MUTORERE_LOG_LEVEL=debug", "MUTORERE_ADDR=127.0.0.1:0", "MUTORERE_ADMIN_ADDR=127.0.0.1:0"}
	t.Cleanup(func() {
		if n.kill(); t.Failed() && n.log != nil {
			log := n.log.String()
			t.Logf("the log of %v ends:\n%s", n.args, log[max(0, len(log)-3000):])
		}
	})
	return n
}

func startNode(t *testing.T, args ...string) *node {
	t.Helper()
	return newNode(t, args...).start()
}

func (n *node) launch() {
	n.t.Helper()
	program, err := install()
	check(n.t, err)
	line := slices.Concat(n.wrapper, []string{cmp.Or(n.program, program)}, n.args)
	cmd, gone, log := exec.Command(line[0], line[1:]...), make(chan struct{}), &output{}
	stdout := &output{}
	n.stdout, n.log = stdout, log
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = n.home, n.env, n.stdout, log
	redistest.EndWithTest(cmd)
	check(n.t, cmd.Start())
	n.cmd, n.gone = cmd, gone
	go func() {
		defer close(gone)
		_ = cmd.Wait() // tests read ProcessState
		n.addr.Store(nil)
		if text := log.String(); strings.Contains(text, "DATA RACE") || strings.Contains(text, "panic") {
			n.t.Errorf("a node raced or panicked:\n%.5000s", text)
		}
		if text := log.String() + stdout.String(); strings.Contains(text, secret) {
			n.t.Errorf("a node gave away a password:\n%s", text)
		}
	}()
}

func (n *node) exited() bool {
	select {
	case <-n.gone:
		return true
	default:
		return false
	}
}

func (n *node) start() *node {
	n.t.Helper()
	n.launch()
	eventually(n.t, "the node listens", func() bool {
		return n.exited() || playLine.MatchString(n.stdout.String()) && strings.Contains(n.log.String(), "msg=listening")
	})
	if n.exited() {
		n.t.Fatalf("the node did not start: %s", n.log)
	}
	if found := adminLine.FindStringSubmatch(n.log.String()); found != nil {
		n.admin = "http://" + found[1]
	}
	n.addr.Store(&playLine.FindStringSubmatch(n.stdout.String())[1])
	return n
}

func (n *node) url() string { return "http://" + *n.addr.Load() }

func (n *node) signal(s os.Signal) { check(n.t, n.cmd.Process.Signal(s)) }

func (n *node) kill() {
	if n.cmd != nil {
		_ = n.cmd.Process.Kill() // it may have gone already
		<-n.gone
	}
}

// stop sends SIGTERM, and requires an exit with 0 within 10 s.
func (n *node) stop() {
	n.t.Helper()
	n.signal(syscall.SIGTERM)
	n.awaitCleanExit(10 * time.Second)
}

func (n *node) awaitCleanExit(within time.Duration) {
	n.t.Helper()
	select {
	case <-n.gone:
	case <-time.After(within):
		n.t.Fatalf("the node still runs %s after SIGTERM", within)
	}
	if !n.cmd.ProcessState.Success() {
		n.t.Fatalf("after SIGTERM the node ended with %s", n.cmd.ProcessState)
	}
}

// refusal runs a node that must not start, and returns its one line.
func (n *node) refusal() string {
	n.t.Helper()
	n.launch()
	eventually(n.t, "the node gives up", func() bool { return n.exited() || n.stdout.String() != "" })
	line := n.log.String()
	if !n.exited() || n.cmd.ProcessState.Success() || !strings.HasPrefix(line, "mutorere: ") || strings.Count(line, "\n") != 1 {
		n.t.Fatalf("want a failure with one line, got %q and %.500q", n.stdout, line)
	}
	return line
}

func fetch(t *testing.T, url, token string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequest(http.MethodGet, url, nil)
	check(t, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := web.Do(request)
	check(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(t, err)
	return response.StatusCode, string(text)
}

func (n *node) status(path string) int {
	n.t.Helper()
	status, _ := fetch(n.t, n.url()+path, "")
	return status
}

func (n *node) ready() bool { return n.status("/readyz") == http.StatusOK }

// read decodes an answer of the API, and waits out a store that is slow.
func (n *node) read(path, token string, into any) {
	n.t.Helper()
	var status int
	var body string
	holdsSoon(func() bool {
		status, body = fetch(n.t, n.url()+path, token)
		return status != http.StatusServiceUnavailable
	})
	if status != http.StatusOK {
		n.t.Fatalf("GET %s: %d %s", path, status, body)
	}
	check(n.t, json.Unmarshal([]byte(body), into))
}

func (n *node) match(id string) (m wire.Match) {
	n.t.Helper()
	n.read("/api/matches/"+id, "", &m)
	return m
}

func (n *node) lists(id string) bool {
	n.t.Helper()
	var live struct{ Matches []wire.Match }
	n.read("/api/matches", "", &live)
	return slices.ContainsFunc(live.Matches, func(m wire.Match) bool { return m.ID == id })
}

// metric sums a metric over its labels.
func (n *node) metric(name string) (sum float64) {
	n.t.Helper()
	_, body := fetch(n.t, n.admin+"/metrics", "")
	samples := regexp.MustCompile(`(?m)^`+name+`(?:\{.*\})? (\S+)$`).FindAllStringSubmatch(body, -1)
	if samples == nil {
		n.t.Fatalf("there is no metric %s", name)
	}
	for _, sample := range samples {
		value, err := strconv.ParseFloat(sample[1], 64)
		check(n.t, err)
		sum += value
	}
	return sum
}

// heap is the memory in use after collections, in MiB. It takes two to empty
// the pools.
func (n *node) heap() float64 {
	n.t.Helper()
	var profile string
	for range 2 {
		_, profile = fetch(n.t, n.admin+"/debug/pprof/heap?gc=1&debug=1", "")
	}
	// Unlike the metric, this figure leaves out the garbage of making the profile.
	_, figure, _ := strings.Cut(profile, "# HeapAlloc = ")
	var inUse float64
	_, err := fmt.Sscan(figure, &inUse)
	check(n.t, err)
	return inUse / (1 << 20)
}
