package web_test

import (
	"net/http"
	"testing"

	"github.com/mutorere/mutorere/web/client"
	"github.com/mutorere/mutorere/web/wire"
)

func TestARecordListsTheGroupsThatItsPlayerHosts(t *testing.T) {
	everywhere(t, settings{}, func(s *site) {
		host := s.host(client.Host{})
		member := host.admits(1, "Mere")
		host.steer(client.Steer{Status: "open"})

		groups := read[wire.Record](s, host.get("/api/me"), http.StatusOK).Groups
		same(s, "the host's groups", len(groups), 1)
		same(s, "its code", groups[0].ID, host.Group.ID)
		same(s, "its status", groups[0].Status, "open")
		same(s, "a member's groups", len(read[wire.Record](s, member.get("/api/me"), http.StatusOK).Groups), 0)
	})
}
