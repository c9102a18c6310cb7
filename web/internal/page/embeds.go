package page

import (
	"net/http"
	"strings"
)

// embeds are the pages that any site may frame. Each view is a program of its own,
// which starts without main.js and so never meets the browser's stored player.
var embeds = []route{
	{Path: "/embed/m/{id}", View: "embed/match.js", standalone: true},
	{Path: "/embed/tv", View: "embed/tv.js", standalone: true},
	{Path: "/embed/w/{id}", View: "embed/wall.js", standalone: true},
}

// addEmbeds adds the embedded pages. The ban on framing is lifted by their handlers,
// and not by path, because any other address under /embed/ gets the whole app.
func (s *site) addEmbeds(mux *http.ServeMux) {
	for _, r := range embeds {
		r.Needs = s.app.withImports(nil, r.View)
		shell := s.shell(r, http.StatusOK)
		framed := func(w http.ResponseWriter, r *http.Request) {
			allowFraming(w.Header())
			shell(w, r)
		}
		mux.HandleFunc("GET "+r.Path, framed)
		mux.HandleFunc("GET "+r.Path+"/{$}", framed)
	}
}

func allowFraming(h http.Header) {
	const policy = "Content-Security-Policy"
	h.Del("X-Frame-Options")
	h.Set(policy, strings.Replace(h.Get(policy), "frame-ancestors 'none'; ", "", 1))
}
