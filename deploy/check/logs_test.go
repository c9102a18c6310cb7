//go:build linux && !race

package check

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const privateMatch = "k3f9x2m7qa"

// startLogging is start for a test that reads what the server has written so far.
func startLogging(t *testing.T, cmd *exec.Cmd) (log func() string) {
	t.Helper()
	file, err := os.Create(t.TempDir() + "/log")
	must(t, err)
	t.Cleanup(func() { file.Close() })
	cmd.Stdout, cmd.Stderr = file, file
	start(t, cmd)
	return func() string { return read(t, file.Name()) }
}

func TestCaddyLogsNoPrivateLinkWhileTheNodesAreAway(t *testing.T) {
	need(t, "caddy")
	t.Parallel()
	s := newStack(t)
	log := startLogging(t, s.exec("caddy", s.services["caddy"].Command...))
	front := site{url: s.services["node1"].Environment["MUTORERE_PUBLIC_URL"]}
	eventually(t, func() error {
		authority, _ := os.ReadFile(s.path("caddy", "/data/caddy/pki/authorities/local/root.crt"))
		front.authority = string(authority)
		_, err := front.get("m/" + privateMatch)
		if strings.Contains(log(), "http.log.error") {
			return nil
		}
		return err
	})
	if !strings.Contains(log(), "http.log.error") || strings.Contains(log(), privateMatch) {
		t.Errorf("want the error without the link, and got:\n%s", log())
	}
}
