// Package deploy holds the files for hosting Fortyrace. Its tests run what docker-compose.yml
// describes as plain processes on loopback, with the real Redis, Caddy and nginx.
package deploy

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type service struct {
	Command     []string
	Environment map[string]string
	Ports       []any
}

// composed returns the services as Compose itself reads them, given some variables.
func composed(t *testing.T, variables ...string) map[string]service {
	t.Helper()
	compose := []string{"docker-compose"}
	if _, err := exec.LookPath(compose[0]); err != nil {
		if compose = []string{"docker", "compose"}; exec.Command("docker", "compose", "version").Run() != nil {
			t.Skip("Docker Compose is not installed")
		}
	}
	command := exec.Command(compose[0], append(compose[1:], "--file", "../docker-compose.yml", "config")...)
	command.Env = slices.Concat(os.Environ(), []string{"DOMAIN=", "PUBLIC_URL="}, variables)
	var complaints bytes.Buffer
	command.Stderr = &complaints
	text, err := command.Output()
	if err != nil {
		t.Fatalf("compose config: %v\n%s", err, &complaints)
	}
	var file struct{ Services map[string]service }
	ok(t, yaml.Unmarshal(text, &file))
	return file.Services
}

// The servers believe the forwarded headers of any private address, and Redis has no password.
func TestOnlyCaddyPublishesPorts(t *testing.T) {
	services := composed(t)
	// Caddy advertises HTTP/3, which browsers then try over UDP.
	if ports := services["caddy"].Ports; len(ports) != 3 || !strings.Contains(fmt.Sprint(ports[2]), "443") || !strings.Contains(fmt.Sprint(ports[2]), "udp") {
		t.Errorf("Caddy publishes %v, want HTTP, HTTPS and HTTP/3", ports)
	}
	for name, s := range services {
		if name != "caddy" && len(s.Ports) > 0 {
			t.Errorf("%s publishes %v", name, s.Ports)
		}
	}
}
