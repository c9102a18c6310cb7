//go:build linux && !race

package check

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

func TestComposePublishesOnlyTheProxy(t *testing.T) {
	t.Parallel()
	s := newStack(t)
	for name, service := range s.services {
		if published := len(service.Ports) > 0; published != (name == "caddy") {
			t.Errorf("%s publishes %v", name, service.Ports)
		}
		if s.reaches(name, "redis") && name != "redis" && !strings.HasPrefix(name, "node") {
			t.Errorf("%s can reach Redis, which has no password", name)
		}
	}
	if s.reaches("grafana", "node1") {
		t.Error("Grafana can reach the nodes' admin ports")
	}
	refused(t, composeConfig("GRAFANA_PASSWORD="), "set GRAFANA_PASSWORD")
}

func TestComposeTopology(t *testing.T) {
	need(t, "redis-server", "redis-cli", "caddy", "prometheus")
	t.Parallel()
	s := newStack(t)
	prometheus := s.startPrometheus()
	s.startRedis()
	stops := map[string]func() error{"node1": s.startNode("node1"), "node2": s.startNode("node2")}
	front := s.startCaddy()

	for setting, want := range map[string]string{"appendonly": "yes", "maxmemory-policy": "noeviction"} {
		if got := output(t, s.exec("redis", "redis-cli", "-u", "redis://redis:6379", "config", "get", setting)); got != setting+"\n"+want+"\n" {
			t.Errorf("Redis has %q, want %s", got, want)
		}
	}
	front.servesThePage(t)
	for _, private := range []string{"metrics", "debug/pprof/", "backup"} {
		front.fails(t, private, "404")
	}
	site{url: "http://localhost:" + port(s.addrs["caddy:80"]) + "/"}.fails(t, "", "308 Permanent Redirect https://localhost")
	routesToGrafana(t, s, front)

	var tables []table
	for range 8 {
		tables = append(tables, front.begin(t))
	}
	for name, stop := range stops {
		playWhile(t, front, tables, stop)
		s.startNode(name)
	}
	// A rate needs a sample from before the event.
	awaitData(t, prometheus, `sum(up{job="mutorere"}) == 2`)
	for _, tb := range tables {
		if tb.finish(); tb[0].drops == 0 || tb[1].drops == 0 {
			t.Error("a socket outlived both nodes")
		}
	}
	t.Logf("%d matches of %d moves outlived both nodes", len(tables), len(tables[0].match().Moves))

	front.tellsAddressesApart(t)
	causeTheRestOfTheMetrics(t, front)
	dashboardHasData(t, prometheus)
	alertsAreLoaded(t, prometheus)
}

// playWhile moves in every match and loads the page, over and over, while a node stops.
func playWhile(t *testing.T, front site, tables []table, stop func() error) {
	t.Helper()
	stopped := make(chan error, 1)
	go func() { stopped <- stop() }()
	pace := time.NewTicker(50 * time.Millisecond)
	defer pace.Stop()
	for round := 0; round < long.MoveLimit/3 && len(stopped) == 0; round++ {
		for _, tb := range tables {
			tb.move()
		}
		_, err := front.get("")
		must(t, err)
		<-pace.C
	}
	must(t, <-stopped)
}

// routesToGrafana uses a stand-in, since neither Debian nor conda-forge has Grafana.
func routesToGrafana(t *testing.T, s *stack, front site) {
	t.Helper()
	listener, err := net.Listen("tcp", s.addrs["grafana:3000"])
	must(t, err)
	defer listener.Close()
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Grafana") }))
	}()
	front.url = s.services["grafana"].Environment["GF_SERVER_ROOT_URL"]
	front.await(t, "")
	if page, err := front.get(""); page != "Grafana" {
		t.Errorf("%s gives %.100q, %v", front.url, page, err)
	}
}

// causeTheRestOfTheMetrics makes a pairing, an error, a takeover and a seeker.
func causeTheRestOfTheMetrics(t *testing.T, front site) {
	t.Helper()
	strangers := table{front.connect(t, ""), front.connect(t, "")}
	must(t, strangers[1].Send(client.Seek{Rules: long}))
	strangers[0].ask(client.Seek{Rules: long}, playing)
	strangers[1].await(playing)
	strangers.move()
	strangers.move()
	must(t, strangers[1].Send(client.Raw("not JSON")))
	must(t, strangers[1].Send(client.Leave{}))
	strangers[0].await(func(m wire.Match) bool { return m.White.AI+m.Black.AI != "" })
	must(t, front.connect(t, "").Send(client.Seek{}))
}
