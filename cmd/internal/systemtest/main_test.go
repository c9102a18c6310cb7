//go:build unix

package systemtest

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"
)

// patience bounds every wait. It is far beyond what anything should take, so
// that a busy machine does not fail a test.
const patience = time.Minute

var (
	long   = os.Getenv("MUTORERE_LONG") != ""
	binDir string
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so the number of cores is the wrong default.
	parallel := "12"
	if raceDetector() {
		parallel = "6"
	}
	err := flag.Set("test.parallel", parallel)
	if err == nil {
		binDir, err = os.MkdirTemp("", "systemtest")
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(binDir)
	m.Run()
}

// install builds the program as a user would, with -race if the tests have it.
var install = sync.OnceValues(func() (string, error) {
	// go test reuses a result until a folder that the test read has changed.
	for _, folder := range []string{"cmd", "web", "hub", "match", "ai", "rules"} {
		_ = filepath.WalkDir(filepath.Join("../../..", folder), func(path string, _ fs.DirEntry, _ error) error {
			if filepath.Base(path) == "node_modules" {
				return fs.SkipDir
			}
			return nil
		})
	}
	cmd := exec.Command("go", "install", fmt.Sprint("-race=", raceDetector()), "-buildvcs=false", "../../mutorere")
	cmd.Env = append(os.Environ(), "GOBIN="+binDir)
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go install: %w\n%s", err, out)
	}
	return filepath.Join(binDir, "mutorere"), nil
})

func raceDetector() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// skipStrainIfShort leaves out a test that pushes a node to its limits. CI has -short
// with the race detector, under which a node is too slow to meet such a test's bounds.
func skipStrainIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("this test strains a node")
	}
}

// form chooses between the short and the long form's value.
func form[T any](short, full T) T {
	if long {
		return full
	}
	return short
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holdsSoon(holds func() bool) bool {
	for began := time.Now(); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Since(began) > patience {
			return false
		}
	}
	return true
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	if !holdsSoon(holds) {
		t.Fatalf("waited %s in vain until %s", patience, what)
	}
}
