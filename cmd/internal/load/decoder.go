package load

import (
	"bytes"
	"sync"

	"github.com/mutorere/mutorere/web/client"
)

// sharedDecoder parses a message once for many sockets that mostly get the same
// bytes. Parsing would otherwise cost more than reading the sockets.
type sharedDecoder struct {
	mu      sync.Mutex // guards the fields below
	recent  [8]client.Event
	decoded int
}

func (d *sharedDecoder) decode(frame []byte) (client.Event, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for i := range d.recent {
		if d.recent[i].Type != "" && bytes.Equal(d.recent[i].Raw, frame) {
			return d.recent[i], nil
		}
	}
	event, err := client.Decode(frame)
	if err == nil {
		d.recent[d.decoded%len(d.recent)] = event
		d.decoded++
	}
	return event, err
}
