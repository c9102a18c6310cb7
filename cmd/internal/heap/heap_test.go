package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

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
	await(leastPercent)
	runtime.KeepAlive(large)
	await(mostPercent)
}
