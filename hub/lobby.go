package hub

import (
	"github.com/mutorere/mutorere/hub/internal/lobby"
	"github.com/mutorere/mutorere/hub/internal/subscriber"
)

type (
	// LobbyView is the view of the topic "lobby". It is a Shared LobbyState.
	LobbyView = subscriber.LobbyView
	// LobbyState says who is waiting for a stranger, and what there is to watch.
	LobbyState = subscriber.LobbyState
	// OpenSeek is a public seek as strangers see it.
	OpenSeek = subscriber.OpenSeek
	// LobbySink is a Sink that also has the method SeekingInLobby(seekID string). For
	// a public seek, that is called in place of Seeking.
	LobbySink = subscriber.LobbySink
)

// SubscribeToSeeks is Subscribe to the topic "lobby", for a session that only wants to
// know who is waiting. Its views feature no match, and are sent when the seeks change.
func (s *Session) SubscribeToSeeks() error {
	return s.subscribe(subscriber.Lobby, func(sub *subscriber.Subscriber) error {
		return s.service.lobby.Subscribe(sub, lobby.OnlySeeks)
	})
}
