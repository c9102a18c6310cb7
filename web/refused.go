package web

import "github.com/mutorere/mutorere/hub"

// mostRefused lists whom this node is refusing, for the operator's status.
func (s *Server) mostRefused() []hub.Refused {
	var list []hub.Refused
	for _, refused := range s.limits.MostRefused() {
		network := "others"
		if refused.Network.IsValid() {
			network = refused.Network.String()
		}
		list = append(list, hub.Refused{Network: network, Limit: string(refused.Limit), Count: refused.Count})
	}
	return list
}
