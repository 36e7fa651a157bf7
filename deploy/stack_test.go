package deploy

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fortyrace/internal/freeport"
	"fortyrace/server/client"
)

// stack is the compose file's services, with their own commands and environment. Only the
// addresses differ: each name on Compose's network becomes a port on loopback.
type stack struct {
	t        *testing.T
	ctx      context.Context
	services map[string]service
	redis    *process
	servers  []*process
	// addrs and admins are the servers' own addresses.
	addrs, admins []string
	// url is the proxy's, and trust what a browser needs to believe its certificate.
	url   string
	trust *tls.Config
}

var serverNames = []string{"server1", "server2"}

// startStack starts all but the proxy.
func startStack(t *testing.T, variables []string, serverFlags ...string) *stack {
	t.Helper()
	s := &stack{t: t, services: composed(t, variables...)}
	redis, port := s.services["redis"].Command, freeport.For(t)
	s.redis = newProcess(t, redis[0])
	program, err := fortyrace()
	ok(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 4*patience)
	t.Cleanup(cancel)
	s.ctx = ctx

	s.redis.start(append(redis[1:], "--bind", "127.0.0.1", "--port", port)...)
	eventually(t, func() error {
		if log, _ := os.ReadFile(s.redis.path("output")); !strings.Contains(string(log), "Ready to accept") {
			return errors.New("no word from Redis")
		}
		return nil
	})
	for _, name := range serverNames {
		server, addr, admin := newProcess(t, program), "127.0.0.1:"+freeport.For(t), "127.0.0.1:"+freeport.For(t)
		env := s.services[name].Environment
		server.setenv(env)
		server.setenv(map[string]string{
			"FORTYRACE_REDIS": swap(t, env["FORTYRACE_REDIS"], "redis:6379", "127.0.0.1:"+port),
			"FORTYRACE_ADDR":  addr, "FORTYRACE_ADMIN_ADDR": admin, "FORTYRACE_TRUSTED_PROXIES": "127.0.0.1",
		})
		server.start(serverFlags...)
		s.servers, s.addrs, s.admins = append(s.servers, server), append(s.addrs, addr), append(s.admins, admin)
	}
	s.awaitServers()
	return s
}

// healthCheck is the image's.
func healthCheck(server *process) error {
	check := exec.Command(server.args[0], "health")
	check.Env = server.env
	if output, err := check.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

func (s *stack) awaitServers() {
	for _, server := range s.servers {
		eventually(s.t, func() error { return healthCheck(server) })
	}
}

// caddy imports deploy/Caddyfile as it is, under options that keep it to loopback.
func (s *stack) caddy() {
	t, plain, secure := s.t, freeport.For(s.t), freeport.For(s.t)
	caddy, env := newProcess(t, "caddy"), s.services["caddy"].Environment
	for i, name := range serverNames {
		env["SERVERS"] = swap(t, env["SERVERS"], name+":4048", s.addrs[i])
	}
	caddy.setenv(env)
	caddy.setenv(map[string]string{"XDG_DATA_HOME": caddy.dir})
	file, err := filepath.Abs("Caddyfile")
	ok(t, err)
	caddy.start("run", "--config", caddy.write("Caddyfile", fmt.Sprintf(`{
		admin off
		default_bind 127.0.0.1
		http_port %s
		https_port %s
		local_certs
		skip_install_trust
		grace_period 1s
	}
	import %q`, plain, secure, file)))

	if s.url = "http://127.0.0.1:" + plain; env["DOMAIN"] != "http://" {
		s.url, s.trust = "https://"+env["DOMAIN"]+":"+secure, &tls.Config{RootCAs: x509.NewCertPool()}
		eventually(t, func() error {
			if pem, err := os.ReadFile(caddy.path("caddy/pki/authorities/local/root.crt")); !s.trust.RootCAs.AppendCertsFromPEM(pem) {
				return fmt.Errorf("no root certificate from Caddy: %w", err)
			}
			return nil
		})
	}
	s.awaitProxy()
}

func (s *stack) nginx() { s.nginxWith("") }

// nginxWith includes deploy/nginx.conf, with only its addresses changed, after some more of the http block.
func (s *stack) nginxWith(more string) {
	t, addr := s.t, "127.0.0.1:"+freeport.For(s.t)
	nginx := newProcess(t, "nginx")
	file, err := os.ReadFile("nginx.conf")
	ok(t, err)
	site := swap(t, string(file), "listen 80;", "listen "+addr+";")
	site = swap(t, site, "server 127.0.0.1:4048;", "server "+strings.Join(s.addrs, "; server ")+";")
	// Run by root, nginx looks for a group "nobody", which Debian lacks.
	user := ""
	if os.Geteuid() == 0 {
		user = "user root;"
	}
	nginx.start("-p", nginx.dir, "-e", "stderr", "-c", nginx.write("nginx.conf", fmt.Sprintf(`
		daemon off; master_process off; pid nginx.pid; %s
		events {}
		http {
			access_log off;
			client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
			%s
			include %q;
		}`, user, more, nginx.write("fortyrace.conf", site))))
	s.url = "http://" + addr
	s.awaitProxy()
}

func (s *stack) awaitProxy() {
	visitor := s.visitor(nil)
	eventually(s.t, func() error { return visitor.Call(s.ctx, http.MethodGet, "/readyz", nil, nil) })
}

// browser sends what a page would, and a program wouldn't.
type browser struct {
	*http.Transport
	header http.Header
}

func (b browser) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for name, values := range b.header {
		r.Header[name] = values
	}
	return b.Transport.RoundTrip(r)
}

// visitor comes through the proxy from the site's own page, unless change says otherwise.
func (s *stack) visitor(change func(browser)) *client.Client {
	b := browser{&http.Transport{TLSClientConfig: s.trust, DisableKeepAlives: true}, http.Header{"Origin": {s.url}}}
	if change != nil {
		change(b)
	}
	return &client.Client{URL: s.url, HTTP: &http.Client{Transport: b}}
}

func (s *stack) guest(name string) *client.Client {
	s.t.Helper()
	c := s.visitor(nil)
	ok(s.t, c.Register(s.ctx, name))
	return c
}

// eachProxy runs a test behind Caddy and behind nginx, neither on its default port.
func eachProxy(t *testing.T, test func(*testing.T, *stack), serverFlags ...string) {
	t.Parallel()
	for name, startProxy := range map[string]func(*stack){"caddy": (*stack).caddy, "nginx": (*stack).nginx} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startStack(t, nil, serverFlags...)
			startProxy(s)
			test(t, s)
		})
	}
}

func swap(t *testing.T, text, old, replacement string) string {
	t.Helper()
	if !strings.Contains(text, old) {
		t.Fatalf("%q is missing from:\n%s", old, text)
	}
	return strings.Replace(text, old, replacement, 1)
}
