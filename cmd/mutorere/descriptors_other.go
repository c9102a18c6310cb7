//go:build !unix

package main

// descriptorLimit returns 0, as this system sets no limit that a node could reach.
func descriptorLimit() int { return 0 }
