package web_test

import (
	"bufio"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/mutorere/mutorere/web"
	"github.com/mutorere/mutorere/web/client"
)

var underSubPath = settings{web: web.Config{PublicURL: &url.URL{Scheme: "https", Host: "example.org", Path: "/games/mt/"}}}

// pageFiles returns the paths of the static files that a page names, as a
// browser would resolve them.
func (s *site) pageFiles(path string) (paths []string) {
	s.Helper()
	html, base := s.fetch(0, path).body, &url.URL{Path: path}
	resolve := func(ref string) *url.URL {
		u, err := base.Parse(ref)
		s.must(err)
		return u
	}
	if tag := regexp.MustCompile(`<base href="([^"]*)"`).FindStringSubmatch(html); tag != nil {
		base = resolve(tag[1])
	}
	for _, link := range regexp.MustCompile(`(?:href|src)="([^"]*static/[^"]*)"`).FindAllStringSubmatch(html, -1) {
		paths = append(paths, resolve(link[1]).Path)
	}
	if paths == nil {
		s.Fatalf("%s names no files", path)
	}
	return paths
}

func TestOnlyTheOwnAndThePublicOriginMayOpenASocket(t *testing.T) {
	t.Parallel()
	s := embedded(t, underSubPath)
	own := s.node(0).url
	for origin, want := range map[string]int{
		"": 101, own: 101, "https://example.org": 101, "https://EXAMPLE.org:443": 101,
		"null": 403, "http://127.0.0.1:1": 403, "http://example.org": 403, "https://example.org:8443": 403,
		"https://www.example.org": 403, "https://example.org.example.net": 403, "https://example.org@example.net": 403, "example.org": 403,
	} {
		same(s, "the answer to "+origin, s.handshake("", "Origin", origin), want)
	}
	same(s, "behind a proxy that keeps Host", s.handshake("", "Host", "school.example", "Origin", "https://school.example"), 101)
	same(s, "behind one that rewrites it", s.handshake("", "Host", "upstream:8080", "Origin", "https://example.org"), 101)
	same(s, "the log names the cure", s.log.has("--public-url"), true)
}

func TestTheServiceAnswersUnderItsPathWhetherOrNotTheProxyStripsIt(t *testing.T) {
	t.Parallel()
	s := embedded(t, underSubPath)
	id := s.guest(0).do(client.Create{}).ID
	for _, base := range []string{"", "/games/mt"} {
		same(s, "the socket", s.handshake(base), http.StatusSwitchingProtocols)
		for _, path := range []string{"/api/matches", "/api/matches/" + id, "/api/position?board=.wwwwbbbb&turn=white", "/healthz", "/readyz"} {
			read[any](s, s.fetch(0, base+path), http.StatusOK)
		}
		for _, path := range []string{"/", "/m/" + id, "/m/" + id + "/", "/g/k3f9x2"} {
			s.contains("the page at "+base+path, s.fetch(0, base+path).body, "https://example.org/games/mt/")
		}
		s.refusal(s.fetch(0, base+"/api/matches/..%2F..%2Fhealthz"), http.StatusNotFound, "not_found")
		same(s, "the way from a doubled slash", s.fetch(0, base+"//m/"+id+"?watch").header.Get("Location"), "/games/mt/m/"+id+"?watch")
	}
	for _, file := range s.pageFiles("/games/mt/m/" + id) {
		same(s, file, []any{strings.HasPrefix(file, "/games/mt/static/"), s.fetch(0, file).status}, []any{true, http.StatusOK})
	}
	same(s, "the way from no slash", s.fetch(0, "/games/mt?a=b").header.Get("Location"), "/games/mt/?a=b")
	same(s, "a longer name", s.fetch(0, "/games/mtx/healthz").status, http.StatusNotFound)
}

func TestEveryAnswerHasTheSecurityHeadersAndPrivateLinksAreNotIndexed(t *testing.T) {
	t.Parallel()
	s := embedded(t, underSubPath)
	for target, private := range map[string]bool{
		"/": false, s.pageFiles("/")[0]: false, "/nothing": false, "POST /": false, "/games/mt": false, "/ws": false,
		"/m/k3f9x2m7qa": true, "/games/mt/m/k3f9x2m7qa": true, "/g/k3f9x2": true, "/review/k3f9x2m7qa": true, "/api/matches/k3f9x2m7qa": true,
		"/w/k3f9x2m7qak3f9x2": true,
	} {
		h := s.fetch(0, target).header
		same(s, "the headers of "+target,
			[]any{h.Get("X-Content-Type-Options"), h.Get("Referrer-Policy"), strings.Contains(h.Get("X-Robots-Tag"), "noindex"), h.Get("Set-Cookie")},
			[]any{"nosniff", "no-referrer", private, ""})
		policy := h.Get("Content-Security-Policy")
		for _, part := range []string{"default-src 'none';", "script-src 'self';", "frame-ancestors 'none';", " wss://example.org"} {
			s.contains("the policy of "+target, policy, part)
		}
		same(s, "the policy is lax", strings.Contains(policy, "unsafe") || strings.Contains(policy, "*"), false)
	}

	policy := embedded(t, settings{}).fetch(0, "/", "Host", "a;script-src*").header.Get("Content-Security-Policy")
	same(s, "a Host header reaches the policy", strings.Contains(policy, "*"), false)
}

func TestAWrongMethodOrAPlainRequestForTheSocketIsExplained(t *testing.T) {
	t.Parallel()
	s := embedded(t, settings{})
	for target, allow := range map[string]string{"POST /api/matches": "GET", "DELETE /api/matches/a": "GET", "PUT /": "GET", "GET /api/hint": "POST"} {
		a := s.fetch(0, target)
		s.refusal(a, http.StatusMethodNotAllowed, "bad_message")
		same(s, "what "+target+" allows", a.header.Get("Allow"), allow)
	}
	s.contains("the explanation", s.refusal(s.fetch(0, "/ws"), http.StatusUpgradeRequired, "bad_message").Message, "proxy")
}

func TestASlowClientCannotHoldAConnection(t *testing.T) {
	onFakeClock(t, settings{}, func(s *site) {
		const get = "GET /healthz HTTP/1.1\r\nHost: a\r\n"
		cases := []struct {
			name, sent string
			dribbles   bool
			held       time.Duration
		}{
			{"silence", "", false, 10 * time.Second},
			{"endless headers", get + "X-Slow: ", true, 10 * time.Second},
			{"an endless body", "POST /api/review HTTP/1.1\r\nHost: a\r\nContent-Length: 9999\r\n\r\n", true, 20 * time.Second},
			{"idling", get + "\r\n", false, 2 * time.Minute},
		}
		s.together(len(cases), func(i int) {
			c, start := cases[i], time.Now()
			conn, err := s.node(0).connect()
			s.must(err)
			defer conn.Close()
			go func() {
				for _, err := io.WriteString(conn, c.sent); err == nil && c.dribbles; _, err = io.WriteString(conn, " ") {
					time.Sleep(700 * time.Millisecond)
				}
			}()
			_, _ = io.Copy(io.Discard, conn)
			between(s, "the time held by "+c.name, time.Since(start), c.held, c.held+time.Second)
		})

		conn, err := s.node(0).connect()
		s.must(err)
		defer conn.Close()
		_, err = io.WriteString(conn, get+"\r\n")
		s.must(err)
		time.Sleep(31 * time.Second)
		_, err = bufio.NewReader(conn).ReadByte()
		same(s, "an answer that was left unread", err, io.EOF)
	})
}

func TestOversizedHeadersAreRefused(t *testing.T) {
	t.Parallel()
	s := embedded(t, settings{})
	same(s, "30 KiB", s.fetch(0, "/healthz", "Cookie", strings.Repeat("a", 30<<10)).status, http.StatusOK)
	same(s, "48 KiB", s.fetch(0, "/healthz", "Cookie", strings.Repeat("a", 48<<10)).status, http.StatusRequestHeaderFieldsTooLarge)
}
