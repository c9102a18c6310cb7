package page

import (
	"net/http"
	"strings"
)

// matchRoute is the path of a match's page, which is also its invitation.
const matchRoute = "/m/{id}"

// Invitation is what a link's preview says of a match that has an open seat.
type Invitation struct {
	// From is the name of the player who is inviting.
	From string
	Slow bool
}

// invitationWords are the previews of an invitation. In them, {name} stands for who is inviting.
type invitationWords struct{ Live, Slow preview }

// previewInvitation returns the preview of the invitation that a request opens, if it opens one.
func (s *site) previewInvitation(rt route, r *http.Request) (p preview, found bool) {
	if rt.Path != matchRoute || s.findInvitation == nil || r.URL.Query().Has("watch") {
		return preview{}, false
	}
	invitation, found := s.findInvitation(r, r.PathValue("id"))
	if !found {
		return preview{}, false
	}
	p = s.app.words.Invitation.Live
	if invitation.Slow {
		p = s.app.words.Invitation.Slow
	}
	naming := strings.NewReplacer("{name}", invitation.From)
	return preview{Title: naming.Replace(p.Title), Description: naming.Replace(p.Description)}, true
}
