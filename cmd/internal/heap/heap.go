// Package heap paces the garbage collector for a process with many small sockets.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	leastPercent = 50
	// smallestHeap is the size that the runtime takes any smaller heap to have.
	smallestHeap = 4 << 20
)

// Pace lets the process allocate headroom bytes between two collections, or half
// the size of its heap if that is more. It does nothing if GOGC is set.
//
// By default a busy node with few sockets would collect ten times a second, and one
// with many would hold twice the memory that they need.
func Pace(headroom uint64) {
	if os.Getenv("GOGC") == "" {
		adjust(headroom)
	}
}

func adjust(headroom uint64) {
	scanned := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(scanned)
	live := max(scanned[0].Value.Uint64()+scanned[1].Value.Uint64(), smallestHeap)
	debug.SetGCPercent(int(max(100*headroom/live, leastPercent)))
	runtime.AddCleanup(new(*byte), adjust, headroom) // runs after the next collection
}
