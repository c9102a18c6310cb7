//go:build linux && !race

package check

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// service is the part of a Compose service that a process can stand in for.
type service struct {
	Command     []string
	Environment map[string]string
	Volumes     []struct{ Type, Source, Target string }
	Networks    map[string]any
	Ports       []any
	Healthcheck struct{ Test []string }
}

func composeConfig(env ...string) *exec.Cmd {
	return command(env, "docker-compose", "--file", "../compose/compose.yaml", "--env-file", "../compose/.env.example", "config", "--format", "json")
}

// stack runs compose.yaml's services as processes, from their own commands,
// environments and mounted files.
type stack struct {
	t        *testing.T
	services map[string]service
	// addrs has a loopback address for each NAME:PORT.
	addrs map[string]string
	// root has a folder for each service's file system.
	root string
}

func newStack(t *testing.T) *stack {
	t.Helper()
	need(t, "docker-compose")
	s := &stack{t: t, root: t.TempDir(), addrs: map[string]string{}}
	for _, name := range strings.Fields("node1:8080 node1:8081 node2:8080 node2:8081 redis:6379 prometheus:9090 grafana:3000 caddy:80 caddy:443") {
		s.addrs[name] = freeAddr(t)
	}
	var project struct{ Services map[string]service }
	config := output(t, composeConfig("GRAFANA_PASSWORD=test", "DOMAIN=localhost:"+port(s.addrs["caddy:443"])))
	must(t, json.Unmarshal([]byte(config), &project))
	s.services = project.Services
	for name, service := range s.services {
		for _, volume := range service.Volumes {
			source, err := os.Stat(volume.Source)
			if volume.Type == "bind" {
				must(t, err)
			}
			if volume.Type == "bind" && !source.IsDir() {
				write(t, s.path(name, volume.Target), s.localise(name, read(t, volume.Source)))
			} else {
				must(t, os.MkdirAll(s.path(name, volume.Target), 0o755))
			}
		}
	}
	return s
}

func (s *stack) path(name, path string) string { return filepath.Join(s.root, name, path) }

// localise makes all the changes that a service's text needs outside a container.
func (s *stack) localise(name, text string) string {
	changes := []string{
		"172.16.0.0/12", "127.0.0.1",
		"_interval: 15s", "_interval: 500ms",
		"admin off", "admin off\ndefault_bind 127.0.0.1\nhttp_port " + port(s.addrs["caddy:80"]) + "\nhttps_port " + port(s.addrs["caddy:443"]),
	}
	for inside, outside := range s.addrs {
		changes = append(changes, inside, outside)
		if peer, _, _ := strings.Cut(inside, ":"); strings.Contains(text, inside) && !s.reaches(name, peer) {
			s.t.Errorf("%s names %s, but they share no network", name, inside)
		}
	}
	for _, volume := range s.services[name].Volumes {
		changes = append(changes, volume.Target, s.path(name, volume.Target))
	}
	return strings.NewReplacer(changes...).Replace(text)
}

func (s *stack) reaches(from, to string) bool {
	for network := range s.services[from].Networks {
		if _, shared := s.services[to].Networks[network]; shared {
			return true
		}
	}
	return false
}

// exec prepares a command as if in a service's container.
func (s *stack) exec(name string, args ...string) *exec.Cmd {
	// Caddy's image sets these two.
	cmd := command([]string{"XDG_DATA_HOME=" + s.path(name, "/data"), "XDG_CONFIG_HOME=" + s.path(name, "/config")}, args...)
	for i, arg := range args {
		cmd.Args[i] = s.localise(name, arg)
	}
	for key, value := range s.services[name].Environment {
		if strings.HasPrefix(value, ":") {
			value = name + value
		}
		cmd.Env = append(cmd.Env, key+"="+s.localise(name, value))
	}
	return cmd
}

func (s *stack) healthy(name string, check ...string) {
	s.t.Helper()
	eventually(s.t, func() error { return s.exec(name, check...).Run() })
}

func (s *stack) startRedis() (stop func() error) {
	cmd := s.exec("redis", s.services["redis"].Command...)
	cmd.Args = append(cmd.Args, "--bind", "127.0.0.1", "--port", port(s.addrs["redis:6379"]))
	stop = start(s.t, cmd)
	s.healthy("redis", s.services["redis"].Healthcheck.Test[1:]...)
	return stop
}

func (s *stack) startNode(name string, flags ...string) (stop func() error) {
	stop = start(s.t, s.exec(name, append([]string{mutorere(s.t), "serve", "--addr", name + ":8080"}, flags...)...))
	s.healthy(name, mutorere(s.t), "health", "--url", "http://"+name+":8080/readyz")
	return stop
}

// direct reaches a service without the proxy.
func (s *stack) direct(name string) site { return site{url: "http://" + s.addrs[name] + "/"} }

func (s *stack) startCaddy() site {
	output(s.t, s.exec("caddy", "caddy", "validate", "--config", "/etc/caddy/Caddyfile"))
	start(s.t, s.exec("caddy", s.services["caddy"].Command...))
	front := site{
		url:       s.services["node1"].Environment["MUTORERE_PUBLIC_URL"],
		authority: read(s.t, s.path("caddy", "/data/caddy/pki/authorities/local/root.crt")),
	}
	front.await(s.t, "readyz")
	return front
}

func (s *stack) startPrometheus() site {
	args := append([]string{"prometheus", "--web.listen-address=prometheus:9090"}, s.services["prometheus"].Command...)
	start(s.t, s.exec("prometheus", args...))
	return s.direct("prometheus:9090")
}
