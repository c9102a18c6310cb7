package web

import (
	"net/http"

	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web/internal/limit"
	"github.com/mutorere/mutorere/web/internal/page"
)

// invitations looks matches up for the previews of their links.
type invitations struct {
	service *hub.Service
	limits  *limit.Table
}

// find reports false for anything but an open invitation. The page is served either
// way. A preview shows that an id is real, so it is held to the allowance of wrong ids.
func (i invitations) find(r *http.Request, id string) (page.Invitation, bool) {
	address := i.limits.Client(r)
	if !i.service.Ready() || !address.MayGuess() {
		return page.Invitation{}, false
	}
	view, err := i.service.Match(id)
	address.CountGuess(err)
	if err != nil {
		return page.Invitation{}, false
	}
	inviter, inviting := view.Match.Inviter()
	return page.Invitation{From: inviter.Name, Slow: view.Match.Slow}, inviting
}
