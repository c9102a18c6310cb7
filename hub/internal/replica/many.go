package replica

import "github.com/mutorere/mutorere/hub/internal/store"

// LoadAll makes replicas at least Cached, in one round trip. They must be of a kind
// that is never written back. A record that cannot be read counts as missing, but
// keeps its tag.
func LoadAll[R Value](replicas []*Replica[R]) error {
	var (
		behind []*Replica[R]
		ops    []*store.Op
	)
	for _, r := range replicas {
		if r.state < Cached {
			r.retain()
			behind = append(behind, r)
			ops = append(ops, &store.Op{Verb: store.Follow, Key: r.key})
		}
	}
	if len(behind) == 0 {
		return nil
	}
	if err := behind[0].config.Link.Do(ops...); err != nil {
		return err
	}
	for i, r := range behind {
		value, err := r.decode(ops[i].Record)
		if err != nil {
			var none R
			value = none
		}
		r.state, r.value, r.tag = Fresh, value, ops[i].Record.Tag
	}
	return nil
}
