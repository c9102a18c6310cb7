package redistest

import (
	"fmt"
	"testing"
)

// Watched is a primary and its replica under one Sentinel. The Sentinel fails
// over only in FailOver, so a primary may also be frozen or restarted in place.
type Watched struct {
	Primary, Replica, Sentinel *Server

	password, sentinelPassword string
}

// StartSentinel starts a primary, its replica and a Sentinel. Both passwords
// must be safe in a URL.
func StartSentinel(t testing.TB, password, sentinelPassword string) *Watched {
	t.Helper()
	w := &Watched{password: password, sentinelPassword: sentinelPassword}
	w.Primary = Start(t, "--requirepass", password, "--masterauth", password)
	w.Replica = Start(t, "--requirepass", password, "--masterauth", password, "--replicaof", "127.0.0.1", port(w.Primary.Addr))
	w.Replica.await("master_link_status:up", "INFO", "replication")
	w.Sentinel = &Server{t: t, args: []string{"--requirepass", sentinelPassword, "--sentinel"}}
	w.Sentinel.start(fmt.Sprintf(`
sentinel monitor main 127.0.0.1 %s 1
sentinel auth-pass main %s
sentinel down-after-milliseconds main 600000
sentinel failover-timeout main 5000
`, port(w.Primary.Addr), password))
	return w
}

// URL returns the Sentinel's address in the form that --redis takes.
func (w *Watched) URL() string {
	return fmt.Sprintf("redis://:%s@%s?master_name=main&password=%s", w.sentinelPassword, w.Sentinel.Addr, w.password)
}

// FailOver calls fail, which must kill or freeze the primary, and returns once
// the Sentinel has promoted the replica. With nil it orders the failover of a
// healthy primary. Afterwards Primary and Replica have changed places.
func (w *Watched) FailOver(fail func()) {
	w.Sentinel.t.Helper()
	w.Replica.await("master_link_status:up", "INFO", "replication")
	w.Sentinel.await("master-link-status ok", "SENTINEL", "REPLICAS", "main")
	if fail == nil {
		w.Sentinel.Do("SENTINEL", "FAILOVER", "main")
	} else {
		fail()
		w.Sentinel.Do("SENTINEL", "SET", "main", "down-after-milliseconds", 2000)
	}
	w.Sentinel.await(port(w.Replica.Addr), "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "main")
	w.Sentinel.Do("SENTINEL", "SET", "main", "down-after-milliseconds", 600000)
	w.Primary, w.Replica = w.Replica, w.Primary
}
