// Package check holds the tests of deploy/ and of a release. They run the files
// that an operator would, changing only addresses, paths and intervals.
//
// What they test runs in other processes, so -race leaves them out.
package check
