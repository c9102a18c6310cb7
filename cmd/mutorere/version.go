package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker in a release archive.
var release string

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Println("mutorere", version(), runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH)
	return err
}

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
