package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWindowsKeepsANewStoreOutOfTheRoamingProfileAndFindsAnOldOne(t *testing.T) {
	roaming, local := filepath.Join(t.TempDir(), "mutorere"), filepath.Join(t.TempDir(), "mutorere")
	t.Setenv("AppData", filepath.Dir(roaming))
	t.Setenv("LocalAppData", filepath.Dir(local))
	if got, err := defaultDataFolder("windows"); got != local {
		t.Errorf("a new store goes in %s (%v)", got, err)
	}

	if err := os.Mkdir(roaming, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(roaming, "mutorere.db"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := defaultDataFolder("windows"); got != roaming {
		t.Errorf("an old store is looked for in %s (%v)", got, err)
	}
}
