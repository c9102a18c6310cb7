package web

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/mutorere/mutorere/match"
	"github.com/mutorere/mutorere/web/internal/limit"
	"github.com/mutorere/mutorere/web/internal/reply"
	"github.com/mutorere/mutorere/web/wire"
)

func (s *Server) upgrade(w http.ResponseWriter, r *http.Request, client *limit.Client) error {
	if origin := r.Header.Get("Origin"); !s.allows(origin, r.Host) {
		s.originWarning.Do(func() {
			s.config.Log.Warn("refused a socket from another origin; if players use that address, give it as --public-url",
				"origin", origin, "host", r.Host)
		})
		return match.Refusal{Code: wire.CodeNotAllowed, Message: "This origin may not open a socket. The operator can allow it with --public-url."}
	}
	if r.Header.Get("Upgrade") == "" {
		w.Header().Set("Upgrade", "websocket")
		reply.Error(w, http.StatusUpgradeRequired, &wire.Error{
			Code:    wire.CodeBadMessage,
			Message: "This route takes a WebSocket. If one was asked for, a proxy on the way dropped the Upgrade header.",
		})
		return nil
	}
	if !client.Open() {
		return s.refusals.Refuse(limit.AddressSockets)
	}
	s.sockets.Accept(w, r, client)
	return nil
}

func (s *Server) allows(origin, host string) bool {
	if origin == "" {
		return true
	}
	u, err := url.Parse(origin)
	if err != nil || u.Host == "" {
		return false
	}
	public := s.config.PublicURL
	return authority(u.Scheme, u.Host) == authority(u.Scheme, host) ||
		public != nil && u.Scheme == public.Scheme && authority(u.Scheme, u.Host) == authority(public.Scheme, public.Host)
}

// authority writes a host as browsers do: in lower case, with no default port.
func authority(scheme, host string) string {
	port := ":80"
	if scheme == "https" {
		port = ":443"
	}
	return strings.TrimSuffix(strings.ToLower(host), port)
}
