// Package heap paces the garbage collector for a server of many small sockets.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is how much may be allocated between two collections, at least.
	headroom = 32 << 20
	// The runtime lets a heap reach 4 MiB times the percentage, which bounds it.
	leastPercent, mostPercent = 50, 100 * headroom / (4 << 20)
)

// Pace gives a small heap a fixed headroom and a large one half its size, unless
// GOGC is set. By default a busy node with few sockets would collect ten times a
// second, and one with many would hold twice the memory that they need.
func Pace() {
	if os.Getenv("GOGC") == "" {
		adjust(struct{}{})
	}
}

func adjust(struct{}) {
	scanned := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(scanned)
	debug.SetGCPercent(percent(scanned[0].Value.Uint64() + scanned[1].Value.Uint64()))
	runtime.AddCleanup(new(*byte), adjust, struct{}{}) // runs after the next collection
}

func percent(live uint64) int {
	return int(min(max(100*headroom/max(live, 1), leastPercent), mostPercent))
}
