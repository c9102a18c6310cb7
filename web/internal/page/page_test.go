package page

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func get(h http.Handler, target string, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, target, nil)
	for pair := range slices.Chunk(header, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func public(t *testing.T, address string) http.Handler {
	t.Helper()
	u, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return New(Config{PublicURL: u})
}

var (
	baseTag   = regexp.MustCompile(`<base href="([^"]*)"`)
	reference = regexp.MustCompile(`<(?:link|script)[^>]* (?:href|src)="([^"]*)"`)
)

func TestEveryShellFindsItsFilesUnderAnySubPath(t *testing.T) {
	h := New(Config{})
	statuses := map[string]int{"/m/k3f9x2m7qa/": 200, "/m/a%2Fb": 200, "/nothing": 404, "/m/": 404, "/m/a/b/c": 404}
	for _, r := range embedded().routes {
		statuses[strings.ReplaceAll(r.Path, "{id}", "k3f9x2")] = 200
	}
	for target, status := range statuses {
		shell := get(h, target)
		if shell.Code != status {
			t.Errorf("%s: status %d, want %d", target, shell.Code, status)
			continue
		}
		address, _ := url.Parse("https://example.org/games/mt" + target)
		base, _ := address.Parse(baseTag.FindStringSubmatch(shell.Body.String())[1])
		if base.Path != "/games/mt/" {
			t.Errorf("%s: base is %s", target, base)
		}
		for _, m := range reference.FindAllStringSubmatch(shell.Body.String(), -1) {
			if w := get(h, "/"+m[1]); w.Code != 200 || w.Header().Get("Content-Type") == "" {
				t.Errorf("%s: %s has status %d, type %q", target, m[1], w.Code, w.Header().Get("Content-Type"))
			}
		}
	}
}

func TestLinkPreviewsNameAnImageByAbsoluteAddress(t *testing.T) {
	for want, h := range map[string]http.Handler{
		"http://example.com/preview.png":           New(Config{}),
		"https://example.org/games/mt/preview.png": public(t, "https://example.org/games/mt"),
	} {
		shell := get(h, "/m/k3f9x2m7qa").Body.String()
		for _, tag := range []string{`"og:image" content="` + want + `"`, `"og:title" content="A match of Mū Tōrere"`} {
			if !strings.Contains(shell, tag) {
				t.Errorf("the shell lacks %s", tag)
			}
		}
	}
}

func TestOnlyThisReleasesFilesAreKeptForGood(t *testing.T) {
	h := New(Config{})
	want := map[string]string{
		"/static/" + Build() + "/main.js":    immutable,
		"/static/" + Build() + "/nothing.js": "no-store",
		"/static/000000000000/main.js":       "no-store",
		"/":                                  revalidate,
	}
	for target := range fixedPaths {
		want[target] = revalidate
	}
	for target, caching := range want {
		w := get(h, target)
		if got := w.Header().Get("Cache-Control"); got != caching || (w.Code == 404) != (caching == "no-store") {
			t.Errorf("%s: status %d and %q, want %q", target, w.Code, got, caching)
		}
	}
}

func TestFilesAreCompressedOnRequestAndRevalidated(t *testing.T) {
	h := New(Config{})
	for _, target := range []string{"/", "/static/" + Build() + "/main.js"} {
		plain := get(h, target, "Accept-Encoding", "br, gzip;q=0")
		packed := get(h, target, "Accept-Encoding", "br, gzip")
		z, err := gzip.NewReader(packed.Body)
		if err != nil {
			t.Fatalf("%s: %v", target, err)
		}
		if body, _ := io.ReadAll(z); !bytes.Equal(body, plain.Body.Bytes()) {
			t.Errorf("%s: the two encodings differ", target)
		}
		tag := packed.Header().Get("ETag")
		if w := get(h, target, "Accept-Encoding", "gzip", "If-None-Match", tag); w.Code != http.StatusNotModified {
			t.Errorf("%s: status %d for a matching validator", target, w.Code)
		}
		if w := get(h, target, "If-None-Match", tag); w.Code != http.StatusOK {
			t.Errorf("%s: status %d for the other encoding's validator", target, w.Code)
		}
	}
}

func source(t *testing.T, name string) []byte {
	t.Helper()
	text, err := sources.ReadFile("app/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestScriptsAndStylesheetsAreServedWithoutComments(t *testing.T) {
	h := New(Config{})
	for name, served := range map[string]string{"lib/dom.js": "lib/dom.js", "style/base.css": coreSheet} {
		if !bytes.Contains(source(t, name), []byte("/*")) {
			t.Fatalf("%s has no comment to lose", name)
		}
		w := get(h, "/static/"+Build()+"/"+served)
		if w.Code != http.StatusOK || strings.Contains(w.Body.String(), "/*") {
			t.Errorf("%s has status %d, and reads %s", served, w.Code, w.Body)
		}
	}
}

func TestAScriptThatDoesNotParseIsNamed(t *testing.T) {
	_, err := load(fstest.MapFS{"app/broken.js": {Data: []byte("const = ;")}})
	if err == nil || !strings.Contains(err.Error(), "broken.js") {
		t.Fatalf("the error is %v", err)
	}
}

func TestAnyChangedFileChangesTheBuild(t *testing.T) {
	changed := fstest.MapFS{}
	for name := range embedded().files {
		if name != coreSheet {
			changed["app/"+name] = &fstest.MapFile{Data: source(t, name)}
		}
	}
	build := func(fsys fs.FS) string {
		a, err := load(fsys)
		if err != nil {
			t.Fatal(err)
		}
		return a.build
	}
	if build(changed) != Build() {
		t.Fatal("the same files make another build")
	}
	changed["app/style/dark.css"] = &fstest.MapFile{Data: []byte(":root{color:red}")}
	if build(changed) == Build() {
		t.Fatal("a changed file leaves the build as it was")
	}
}

func TestEveryImportIsPreloaded(t *testing.T) {
	a := embedded()
	// This reads the source, to catch a form that staticImport misses once it is minified.
	quoted := regexp.MustCompile(`(?m)(?:from|^import) "(\.[^"]+\.js)";`)
	for _, r := range append(slices.Clone(a.routes), a.missing) {
		loaded := slices.Concat(a.core, r.Needs)
		for _, name := range loaded {
			for _, m := range quoted.FindAllSubmatch(source(t, name), -1) {
				if needed := path.Join(path.Dir(name), string(m[1])); !slices.Contains(loaded, needed) {
					t.Errorf("%s: %s imports %s, which is not preloaded", r.View, name, needed)
				}
			}
		}
	}
}

func TestQRCodesAreDrawnForOwnInvitationsOnly(t *testing.T) {
	own, proxied := New(Config{}), public(t, "https://Example.org:443/games/mt/")
	for _, c := range []struct {
		h      http.Handler
		link   string
		status int
	}{
		{own, "http://example.com/m/k3f9x2m7qa", 200},
		{own, "https://example.com/m/k3f9x2m7qa?watch", 200},
		{own, "http://example.com/g/k3f9x2", 200},
		{own, "http://example.com/w/k3f9x2m7qak3f9x2", 200},
		{own, "http://example.com/w/k3f9x2", 400},
		{proxied, "https://example.org/games/mt/g/k3f9x2", 200},
		{proxied, "http://example.com/g/k3f9x2", 400},
		{own, "http://example.com.example.net/m/k3f9x2m7qa", 400},
		{own, "http://example.com/m/k3f9x2m7qa?next=x", 400},
		{own, "http://example.com/rules", 400},
		{own, "", 400},
	} {
		w := get(c.h, "/qr.svg?link="+url.QueryEscape(c.link))
		if drawn := strings.HasPrefix(w.Body.String(), "<svg"); w.Code != c.status || drawn != (c.status == 200) {
			t.Errorf("%q: status %d, want %d", c.link, w.Code, c.status)
		}
	}
}

func TestScriptsAndStylesheetsCarryTheShortPolicy(t *testing.T) {
	h := New(Config{})
	for name, want := range map[string]string{"main.js": codePolicy, coreSheet: codePolicy, "img/icon.svg": ""} {
		if got := get(h, "/static/"+Build()+"/"+name).Header().Get("Content-Security-Policy"); got != want {
			t.Errorf("%s is given the policy %q, want %q", name, got, want)
		}
	}
}
