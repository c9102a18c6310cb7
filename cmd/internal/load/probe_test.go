package load

import (
	"runtime"
	"strings"
	"testing"
)

func TestTheProbeCountsCollectionsAndItsOwnMessages(t *testing.T) {
	probe, err := startProbe()
	if err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	for probe.delay.summary().Count < 3 {
		runtime.Gosched()
	}
	if got := probe.stop(); got.Collections == 0 || got.Delay.Count < 3 {
		t.Errorf("%+v", got)
	}
}

func TestTheGeneratorIsBlamedOnlyForADelayThatMatters(t *testing.T) {
	for _, c := range []struct {
		own, measured float64
		want          bool
	}{
		{own: 90, measured: 103, want: true},
		{own: 20, measured: 103, want: false},
		{own: 1.2, measured: 1.5, want: false},
	} {
		got := Overhead{Delay: Latency{P99: c.own}}.explains(Latency{Count: 1, P99: c.measured})
		var table strings.Builder
		if err := (&Report{GeneratorBound: got}).WriteTable(&table); err != nil {
			t.Fatal(err)
		}
		if got != c.want || strings.Contains(table.String(), "bottleneck") != c.want {
			t.Errorf("%+v: got %v\n%s", c, got, &table)
		}
	}
}
