package load

import (
	"encoding/binary"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"
)

const (
	probeInterval = 10 * time.Millisecond
	// leastTellingDelayMs is above the lateness of timers on an idle machine.
	leastTellingDelayMs = 5
)

// Overhead is what one of the generator's processes added to the figures.
type Overhead struct {
	// Delay is how late the process read messages that it sent to itself.
	Delay Latency `json:"delay"`
	// Collections counts the runs of its garbage collector.
	Collections uint32 `json:"collections"`
}

// explains reports whether the process's own delay is at least half of a measured
// latency, at the 99th percentile.
func (o Overhead) explains(measured Latency) bool {
	return measured.Count > 0 && o.Delay.P99 >= max(measured.P99/2, leastTellingDelayMs)
}

// probe measures this process's Overhead. It sends messages through a pipe, on a
// timetable. They wait for the collector, the scheduler and the processor just as
// the server's states do, but never for the server.
type probe struct {
	delay             histogram
	collectionsBefore uint32
	reader            *os.File
	running           sync.WaitGroup
}

// startProbe collects the garbage of setting up, and then measures until stop.
func startProbe() (*probe, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, fmt.Errorf("measure the generator's own delay: %w", err)
	}
	runtime.GC()
	p := &probe{reader: reader, collectionsBefore: collections()}
	began := time.Now()
	p.running.Go(func() {
		defer writer.Close()
		for due := probeInterval; ; due += probeInterval {
			time.Sleep(due - time.Since(began))
			if err := binary.Write(writer, binary.NativeEndian, due); err != nil {
				return // The reader has closed.
			}
		}
	})
	p.running.Go(func() {
		var due time.Duration
		for binary.Read(reader, binary.NativeEndian, &due) == nil {
			p.delay.record(time.Since(began) - due)
		}
	})
	return p, nil
}

func (p *probe) stop() Overhead {
	_ = p.reader.Close() // Nothing was written to this end.
	p.running.Wait()
	return Overhead{Delay: p.delay.summary(), Collections: collections() - p.collectionsBefore}
}

func collections() uint32 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.NumGC
}
