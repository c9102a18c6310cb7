package socket

import "encoding/binary"

// A frame's first byte (RFC 6455, section 5.2), for a message in one frame.
const (
	textFrame  = 0x81
	closeFrame = 0x88
	pingFrame  = 0x89
)

// appendHeader begins a server's frame. Messages and pings are framed here and
// not by the library, whose Write takes two channel locks and two system calls,
// and whose Ping holds a goroutine until the pong.
func appendHeader(dst []byte, first byte, length int) []byte {
	switch {
	case length < 126:
		return append(dst, first, byte(length))
	case length < 1<<16:
		return binary.BigEndian.AppendUint16(append(dst, first, 126), uint16(length))
	}
	return binary.BigEndian.AppendUint64(append(dst, first, 127), uint64(length))
}
