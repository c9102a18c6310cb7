package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestOnlyASteadyAndBusyHeapGetsMoreThanHalfItsSize(t *testing.T) {
	// Sizes are in MiB, and the collections are 3 s apart.
	for _, c := range []struct {
		name      string
		live      []uint64
		perSecond uint64
		want      uint64
	}{
		{"steady for only a moment", []uint64{80, 80}, 50, 40},
		{"small and steady", []uint64{8, 8, 8}, 50, 32},
		{"growing", []uint64{60, 70, 80}, 50, 40},
		{"growing after a fall", []uint64{100, 60, 80}, 50, 40},
		{"steady and idle", []uint64{80, 80, 80}, 1, 40},
		{"steady", []uint64{78, 79, 80}, 6, 90},
		{"steady and very busy", []uint64{80, 80, 80}, 50, 160},
		{"large and very busy", []uint64{300, 300, 300}, 50, 192},
		{"huge and very busy", []uint64{1000, 1000, 1000}, 50, 500},
	} {
		p := pacer{leastHeadroom: 32 << 20}
		var got uint64
		for i, live := range c.live {
			seconds := 3 * uint64(i)
			got = p.headroomAfter(collection{at: time.Unix(int64(seconds), 0), live: live << 20, allocated: seconds * c.perSecond << 20})
		}
		if got>>20 != c.want {
			t.Errorf("%s: the headroom is %d MiB, not %d", c.name, got>>20, c.want)
		}
	}
}

func TestThePercentageFollowsTheHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	const headroom, mostPercent = 32 << 20, 800
	Pace(headroom)
	await := func(want uint64) {
		t.Helper()
		got := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for began := time.Now(); ; {
			runtime.GC()
			if metrics.Read(got); got[0].Value.Uint64() == want {
				return
			} else if time.Since(began) > time.Minute {
				t.Fatalf("GOGC is %d, not %d", got[0].Value.Uint64(), want)
			}
		}
	}
	await(mostPercent)
	large := make([]byte, 4*headroom)
	await(50)
	runtime.KeepAlive(large)
	await(mostPercent)
}
