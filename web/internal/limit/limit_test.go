package limit

import (
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func from(n int) *http.Request {
	addr := netip.AddrFrom4([4]byte{10, byte(n >> 16), byte(n >> 8), byte(n)})
	return &http.Request{RemoteAddr: netip.AddrPortFrom(addr, 5000).String()}
}

func TestAnAddressIsForgottenOnlyOnceItIsAsGoodAsNew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := New(Config{Sockets: 1, RequestsPerSecond: 1, WrongIDsPerMinute: 1})
		idle, connected, guesser := table.Client(from(1)), table.Client(from(2)), table.Client(from(3))
		_ = idle.SpendRequest("/")
		_ = connected.TakeSocket()
		for guesser.MayGuess() {
			guesser.charge(httpGuesses, 1)
		}
		time.Sleep(pruneEvery)
		if table.Client(from(1)) == idle || table.Client(from(2)) != connected || table.Client(from(3)) != guesser {
			t.Error("want the idle address forgotten, and the other two kept")
		}
		connected.ReleaseSocket()
		time.Sleep(wrongIDBurst)
		if table.Client(from(4)); len(table.clients) != 1 {
			t.Errorf("the table holds %d addresses, want only the newest", len(table.clients))
		}
	})
}

func TestPastTheTablesBoundNewAddressesShareOneAllowance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := New(Config{Sockets: 1})
		for n := range maxAddresses {
			table.Client(from(n))
		}
		if table.Client(from(maxAddresses)).TakeSocket() != nil || table.Client(from(maxAddresses+1)).TakeSocket() == nil || table.Client(from(0)).TakeSocket() != nil {
			t.Error("want one socket between two new addresses, and one for a known address")
		}
		time.Sleep(pruneEvery)
		if table.Client(from(maxAddresses+1)).TakeSocket() != nil {
			t.Error("a new address has no allowance of its own after the idle ones have gone")
		}
	})
}

func TestGuessesThatAreUnderWayTogetherAreAllPaidFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(Config{WrongIDsPerMinute: 60}).Client(from(1))
		for range 300 + 100 { // all that it may spend ahead, and more
			c.charge(httpGuesses, 1)
		}
		if time.Sleep(100 * time.Second); c.MayGuess() {
			t.Error("it may guess before its debt is paid")
		}
		if time.Sleep(time.Second); !c.MayGuess() {
			t.Error("it may not guess after its debt is paid")
		}
	})
}

func TestZeroLiftsEveryLimit(t *testing.T) {
	c := New(Config{}).Client(from(1))
	for n := range 10_000 {
		if c.charge(httpGuesses, 1); c.TakeSocket() != nil || c.SpendRequest("/") != nil || c.CheckStoreShare() != nil || !c.MayGuess() {
			t.Fatalf("refused after %d", n)
		}
	}
}

func TestACrowdOfLightUsersDoesNotHideWhoIsRefusedMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		table := New(Config{Log: slog.New(slog.NewTextHandler(&log, nil))})
		for n := range 1000 {
			_ = table.Client(from(0)).Refuse(Requests)
			_ = table.Client(from(1 + n)).Refuse(Requests)
		}
		list := table.MostRefused()
		if len(list) != maxRefused || list[0].Network.String() != "10.0.0.0/32" || list[0].Count != 1000 {
			t.Errorf("the list has %d entries, and begins %v", len(list), list[0])
		}
		if lines := strings.Count(log.String(), "\n"); lines != logBurst {
			t.Errorf("%d lines were logged", lines)
		}
		time.Sleep(forgetRefusedAfter + time.Second)
		if list := table.MostRefused(); len(list) > 0 {
			t.Errorf("%d entries are still listed", len(list))
		}
	})
}
