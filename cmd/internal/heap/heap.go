// Package heap paces the garbage collector for a process with many small sockets.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// smallestHeap is the size that the runtime takes any smaller heap to have.
	smallestHeap = 4 << 20
	// A heap is steady once it has gone for steadyAfter without growing by steadyGrowth percent.
	steadyAfter  = 5 * time.Second
	steadyGrowth = 5
	// steadyInterval is the time between collections that a steady heap is given room for.
	steadyInterval = 15 * time.Second
	// mostSteadyHeadroom bounds the memory that is spent on that.
	mostSteadyHeadroom = 192 << 20
)

// Pace lets the process allocate at least leastHeadroom bytes between two collections,
// and more if its heap is large. It does nothing if GOGC is set.
//
// By default a busy node with few sockets would collect ten times a second, and one
// with many idle sockets would hold twice the memory that they need.
func Pace(leastHeadroom uint64) {
	if os.Getenv("GOGC") == "" {
		adjust(&pacer{leastHeadroom: leastHeadroom})
	}
}

// adjust sets the pace now, and again after the next collection.
func adjust(p *pacer) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	latest := collection{
		at:        time.Now(),
		live:      max(samples[0].Value.Uint64()+samples[1].Value.Uint64(), smallestHeap),
		allocated: samples[2].Value.Uint64(),
	}
	debug.SetGCPercent(int(100 * p.headroomAfter(latest) / latest.live))
	runtime.AddCleanup(new(*byte), adjust, p)
}

// collection is what one collection found.
type collection struct {
	at time.Time
	// live includes the stacks.
	live uint64
	// allocated counts the bytes since the process began.
	allocated uint64
}

// pacer is handed from each call of adjust to the next, so it needs no lock.
type pacer struct {
	leastHeadroom uint64
	last          collection
	// grown is the latest collection that found the heap to have grown.
	grown collection
}

// headroomAfter notes a collection, and returns how much may be allocated before the next.
//
// A heap grows while sockets arrive. Their handshakes leave much garbage, and room that
// was given to it would stay taken once they are idle. The garbage in a steady heap comes
// from play. It gets more room, because a collection reads every socket's stack, and
// moves wait while it does.
func (p *pacer) headroomAfter(latest collection) uint64 {
	previous := p.last
	p.last = latest
	if 100*latest.live > (100+steadyGrowth)*p.grown.live {
		p.grown = latest
	}
	p.grown.live = min(p.grown.live, latest.live) // so that growth after a fall counts too

	usual := max(p.leastHeadroom, latest.live/2)
	if latest.at.Sub(p.grown.at) < steadyAfter {
		return usual
	}
	elapsed := max(latest.at.Sub(previous.at), time.Millisecond)
	bytesPerSecond := float64(latest.allocated-previous.allocated) / elapsed.Seconds()
	wanted := uint64(bytesPerSecond * steadyInterval.Seconds())
	return max(usual, min(wanted, 2*latest.live, mostSteadyHeadroom))
}
