package limit

import (
	"net/http"
	"net/netip"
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
		idle.SpendRequest()
		connected.TakeSocket()
		for guesser.MayGuess() {
			guesser.spendWrongID()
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
		if !table.Client(from(maxAddresses)).TakeSocket() || table.Client(from(maxAddresses+1)).TakeSocket() || !table.Client(from(0)).TakeSocket() {
			t.Error("want one socket between two new addresses, and one for a known address")
		}
		time.Sleep(pruneEvery)
		if !table.Client(from(maxAddresses + 1)).TakeSocket() {
			t.Error("a new address has no allowance of its own after the idle ones have gone")
		}
	})
}

func TestGuessesThatAreUnderWayTogetherAreAllPaidFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(Config{WrongIDsPerMinute: 60}).Client(from(1))
		for range 300 + 100 { // all that it may spend ahead, and more
			c.spendWrongID()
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
		if c.spendWrongID(); !c.TakeSocket() || !c.SpendRequest() || !c.SpendNewMatch() || !c.MayGuess() {
			t.Fatalf("refused after %d", n)
		}
	}
}
