package redistest

import (
	"fmt"
	"strconv"
	"testing"
)

// Cluster is three primaries, of which only Owner has a replica.
type Cluster struct {
	// Owner holds the keys of one hash tag, and Others hold none of them.
	Owner, Replica *Server
	Others         [2]*Server
}

// StartCluster starts the four servers, and returns once each knows of the others.
func StartCluster(t testing.TB, hashTag, password string) *Cluster {
	t.Helper()
	var members [4]*Server
	for i := range members {
		args := []string{"--requirepass", password, "--masterauth", password, "--cluster-node-timeout", "3000",
			"--cluster-replica-validity-factor", "0", "--repl-ping-replica-period", "1"}
		members[i] = &Server{t: t, args: args, inCluster: true}
		members[i].start("")
		members[i].Do("CLUSTER", "SET-CONFIG-EPOCH", i+1)
	}
	const slots = 16384
	slot, _ := strconv.Atoi(members[0].Do("CLUSTER", "KEYSLOT", hashTag)) // Redis always answers with a number.
	// The first three members share the slots. The one that gets the hash tag's
	// slot moves to the front, and becomes Owner.
	for i, primary := range members[:3] {
		first := i * slots / 3
		last := (i+1)*slots/3 - 1
		primary.Do("CLUSTER", "ADDSLOTSRANGE", first, last)
		if first <= slot && slot <= last {
			members[0], members[i] = members[i], members[0]
		}
	}
	for i, a := range members {
		for _, b := range members[:i] {
			a.Do("CLUSTER", "MEET", "127.0.0.1", port(b.Addr), b.busPort)
		}
	}
	c := &Cluster{Owner: members[0], Others: [2]*Server(members[1:3]), Replica: members[3]}
	owner := c.Owner.Do("CLUSTER", "MYID")
	c.Replica.await(owner, "CLUSTER", "NODES")
	c.Replica.Do("CLUSTER", "REPLICATE", owner)
	c.Replica.await("master_link_status:up", "INFO", "replication")
	for _, member := range members {
		member.await("slave "+owner, "CLUSTER", "NODES")
		member.await("cluster_state:ok", "CLUSTER", "INFO")
	}
	return c
}

// URL names the members that do not own the keys, so a client must find the one that does.
func (c *Cluster) URL(password string) string {
	return fmt.Sprintf("redis://:%s@%s?addr=%s", password, c.Others[0].Addr, c.Others[1].Addr)
}
