package redis

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fortyrace/internal/freeport"
	"fortyrace/server/internal/store/redistest"
)

// certificate writes a self-signed certificate for some hosts, and its key, to one file.
func certificate(t *testing.T, hosts ...string) (file string) {
	t.Helper()
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour)}
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	template.Subject.CommonName = rand.Text()
	public, private, keyErr := ed25519.GenerateKey(nil)
	cert, certErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, marshalErr := x509.MarshalPKCS8PrivateKey(private)
	file = filepath.Join(t.TempDir(), "both.pem")
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := errors.Join(keyErr, certErr, marshalErr, os.WriteFile(file, both, 0o600)); err != nil {
		t.Fatal(err)
	}
	return file
}

// secured is the settings that add a TLS port.
func secured(port, certificate string, more ...string) []string {
	return append(more, "tls-port "+port, "tls-cert-file "+certificate, "tls-key-file "+certificate, "tls-ca-cert-file "+certificate, "tls-auth-clients optional")
}

func TestTLSChecksTheCertificate(t *testing.T) {
	t.Parallel()
	port, file := freeport.For(t), certificate(t, "127.0.0.1")
	redistest.Start(t, secured(port, file)...)
	serves(t, "rediss://127.0.0.1:"+port+"?ca="+file)
	refused(t, "rediss://127.0.0.1:"+port, "--redis-ca")
	refused(t, "rediss://localhost:"+port+"?ca="+file, "its host as the certificate does")
	refused(t, "redis://127.0.0.1:"+port, "rediss")
}

// Each starts a Redis that announces its nodes as 127.0.0.1, and returns a URL with HOSTS to fill in.
var announcers = map[string]func(t *testing.T, port, certificate string) (url string){
	"cluster": func(t *testing.T, port, certificate string) string {
		node := redistest.Start(t, secured(port, certificate, "cluster-enabled yes", "tls-cluster yes", "cluster-announce-ip 127.0.0.1")...)
		node.Do("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
		redistest.Await(t, "the cluster to form", func() bool { return node.Says("cluster_state:ok", "CLUSTER", "INFO") })
		return "rediss+cluster://HOSTS"
	},
	"sentinel": func(t *testing.T, port, certificate string) string {
		master := freeport.For(t)
		redistest.Start(t, secured(master, certificate)...)
		redistest.StartWatcher(t, secured(port, certificate, "tls-replication yes", "sentinel monitor main 127.0.0.1 "+master+" 1")...)
		return "rediss+sentinel://HOSTS/main"
	},
}

func TestACertificateMayNameAHostOfTheURLOrTheNodeItself(t *testing.T) {
	if testing.Short() {
		t.Skip("a Cluster takes seconds to form")
	}
	t.Parallel()
	for mode, start := range announcers {
		for name, c := range map[string]struct {
			named     []string
			hosts     string
			untrusted bool
			refusal   string
		}{
			"the host":             {named: []string{"localhost"}, hosts: "localhost:PORT"},
			"a later host":         {named: []string{"localhost"}, hosts: "127.0.0.1:PORT,localhost:PORT"},
			"the node's address":   {named: []string{"127.0.0.1"}, hosts: "127.0.0.1:PORT"},
			"the host and address": {named: []string{"localhost", "127.0.0.1"}, hosts: "localhost:PORT"},
			"another host":         {named: []string{"other.invalid"}, hosts: "localhost:PORT", refusal: "other.invalid"},
			"an unknown authority": {named: []string{"localhost"}, hosts: "localhost:PORT", untrusted: true, refusal: "--redis-ca"},
		} {
			t.Run(mode+"/"+name, func(t *testing.T) {
				t.Parallel()
				port, file := freeport.For(t), certificate(t, c.named...)
				url := strings.Replace(start(t, port, file), "HOSTS", strings.ReplaceAll(c.hosts, "PORT", port), 1)
				if c.untrusted {
					file = certificate(t, c.named...)
				}
				if url += "?ca=" + file; c.refusal != "" {
					refused(t, url, c.refusal)
				} else {
					serves(t, url)
				}
			})
		}
	}
}

// The sentinel and its master have a certificate each, which names it as it is dialled.
func TestEachNodeMayHaveACertificateOfItsOwn(t *testing.T) {
	t.Parallel()
	watcher, master := freeport.For(t), freeport.For(t)
	byName, byAddress := certificate(t, "localhost"), certificate(t, "127.0.0.1")
	redistest.Start(t, secured(master, byAddress)...)
	redistest.StartWatcher(t, secured(watcher, byName, "sentinel monitor main 127.0.0.1 "+master+" 1")...)
	first, firstErr := os.ReadFile(byName)
	second, secondErr := os.ReadFile(byAddress)
	ca := filepath.Join(t.TempDir(), "ca.pem")
	if err := errors.Join(firstErr, secondErr, os.WriteFile(ca, append(first, second...), 0o600)); err != nil {
		t.Fatal(err)
	}
	serves(t, "rediss+sentinel://localhost:"+watcher+"/main?ca="+ca)
}
