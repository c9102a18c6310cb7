// Package systemtest holds only tests. They run the real program, as real
// processes beside real Redis servers on loopback, and break things while
// matches are played. docs/reliability.md states the promises that they check.
//
// Set MUTORERE_LONG=1 for the long forms that it describes.
package systemtest
