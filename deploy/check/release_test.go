//go:build linux && !race && release

package check

import (
	"debug/elf"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// These build the program again, so they run apart: make check-release.

const module = "github.com/mutorere/mutorere"

// serves runs a program far from the checkout, and plays a match on it.
func serves(t *testing.T, program, version string) {
	t.Helper()
	if got := run(t, program, "version"); !strings.HasPrefix(got, "mutorere "+version+" "+runtime.Version()) {
		t.Errorf("the version is %q, want %s", got, version)
	}
	addr, home := freeAddr(t), t.TempDir()
	cmd := command(nil, program, "--addr", addr, "--admin-addr=")
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home}
	stop, node := start(t, cmd), site{url: "http://" + addr + "/"}
	eventually(t, func() error { return command(nil, program, "health", "--url", node.url+"readyz").Run() })
	node.servesThePage(t)
	node.begin(t).finish()
	must(t, stop())
}

func TestReleaseArchive(t *testing.T) {
	dist, name := t.TempDir(), "mutorere_v1.2.3_linux_"+runtime.GOARCH
	run(t, "make", "-C", "../..", "dist", "VERSION=v1.2.3", "DIST="+dist, "PLATFORMS=linux/"+runtime.GOARCH)
	t.Chdir(dist)
	if got := run(t, "sha256sum", "--check", "mutorere_v1.2.3_checksums.txt"); got != name+".tar.gz: OK\n" {
		t.Errorf("the checksums say %q", got)
	}
	run(t, "tar", "-xzf", name+".tar.gz")
	run(t, "ls", name+"/docs/deploy.md", name+"/deploy/systemd/mutorere.service")
	serves(t, filepath.Join(dist, name, "mutorere"), "v1.2.3")
}

// TestReleaseImageBuild runs the Dockerfile's go build on what .dockerignore lets in.
func TestReleaseImageBuild(t *testing.T) {
	context, out, dockerfile := t.TempDir(), t.TempDir(), read(t, "../Dockerfile")
	if image := matches(`golang:([\d.]+)`, dockerfile)[0]; !strings.HasPrefix(runtime.Version(), "go"+image+".") {
		t.Errorf("the image is built with Go %s, and the archives with %s", image, runtime.Version())
	}
	allowed := matches(`(?m)^!(.*)`, read(t, "../../.dockerignore"))
	run(t, "sh", "-ec", "tar -C ../.. -c --exclude=node_modules --exclude='*_test.go' "+strings.Join(allowed, " ")+" | tar -xC "+context)
	line := strings.ReplaceAll(matches(`(?m)^RUN (.* go build .*)`, dockerfile)[0], "/out", out)
	build := command([]string{"VERSION=v1.2.3", "TARGETOS=linux", "TARGETARCH=" + runtime.GOARCH, "CGO_ENABLED=1"}, "sh", "-c", line)
	build.Dir = context
	output(t, build)

	program, err := elf.Open(out + "/mutorere")
	must(t, err)
	defer program.Close()
	if program.Section(".interp") != nil {
		t.Error("the program is not static, so it cannot run in an empty image")
	}
	serves(t, out+"/mutorere", "v1.2.3")
}

// TestReleaseGoInstall installs the last commit by its module path, which git
// is told to find in a local repository.
func TestReleaseGoInstall(t *testing.T) {
	dir := t.TempDir()
	run(t, "git", "init", "--quiet", "--bare", dir+"/origin")
	run(t, "git", "-C", dir+"/origin", "config", "receive.shallowUpdate", "true")
	run(t, "git", "push", "--quiet", "--no-verify", dir+"/origin", "HEAD:refs/tags/v1.2.3", "HEAD:refs/heads/main")
	var env struct{ GOROOT, GOMODCACHE, GOPROXY string }
	must(t, json.Unmarshal([]byte(run(t, "go", "env", "-json")), &env))
	install := command([]string{
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + dir + "/origin.insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		// The made-up version must not enter the real module cache, which serves what it has of the rest.
		"GOMODCACHE=" + dir + "/modules", "GOPROXY=file://" + env.GOMODCACHE + "/cache/download," + env.GOPROXY,
		"GONOPROXY=" + module, "GOSUMDB=off", "GOTOOLCHAIN=local", "GOBIN=" + dir,
	}, env.GOROOT+"/bin/go", "install", "-trimpath", "-modcacherw", module+"/cmd/mutorere@v1.2.3")
	install.Dir = os.TempDir()
	output(t, install)
	serves(t, dir+"/mutorere", "v1.2.3")
}
