package protocol

import (
	"github.com/mutorere/mutorere/web/internal/encode"
	"github.com/mutorere/mutorere/web/wire"
)

// Announcement implements hub.AnnouncementSink.
func (p *Peer) Announcement(text string) {
	p.send(outgoing{topic: announcementTopic, body: encode.Message("announcement", wire.Announcement{Text: text})})
}
