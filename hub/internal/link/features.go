package link

// Feature is something that a node of an earlier release cannot do. Each one
// includes those before it, and a heartbeat names its node's newest. The numbers
// pass between releases, so a new feature goes at the end.
type Feature int

const (
	// noFeatures stands for the first release, whose heartbeat names none.
	noFeatures Feature = iota
	// TaggedRecords means that the node can read a record that has a tail.
	TaggedRecords

	newestFeature = TaggedRecords
)

// AllNodesSupport reports whether every living node has a feature. During a deploy
// it does not, and this node should store nothing that needs the feature. The
// answer is as old as the latest heartbeat. It takes no lock and allocates nothing.
func (l *Link) AllNodesSupport(feature Feature) bool {
	return feature <= l.snapshot.Load().sharedFeature
}

// newestSharedFeature returns the newest feature that every living node has.
func (s *snapshot) newestSharedFeature() Feature {
	shared := newestFeature
	for id, status := range s.nodes {
		if !s.dead(id, 0) {
			shared = min(shared, status.newestFeature)
		}
	}
	return shared
}
