// Package schema checks the files that nothing here can run, against their
// owners' types. It is a module of its own, to keep those out of the program's.
package schema
