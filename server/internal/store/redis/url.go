package redis

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"

	goredis "github.com/redis/go-redis/v9"
)

type mode string

// The modes, as Redis names them.
const (
	standalone mode = "standalone"
	sentinel   mode = "sentinel"
	cluster    mode = "cluster"
)

var modes = map[string]mode{"": standalone, "sentinel": sentinel, "cluster": cluster}

// target is a parsed URL.
type target struct {
	goredis.UniversalOptions
	mode   mode
	prefix string
}

// parseURL reads SCHEME://[USER:PASSWORD@]HOST[,HOST…][/MASTER][/DB][?OPTIONS].
// Its errors never quote the URL, where a mistyped password could be anywhere.
func parseURL(raw, ca string) (*target, error) {
	scheme, rest, found := strings.Cut(strings.TrimSpace(raw), "://")
	transport, modeName, _ := strings.Cut(strings.ToLower(scheme), "+")
	t := &target{mode: modes[modeName]}
	if !found || t.mode == "" || transport != "redis" && transport != "rediss" {
		return nil, errors.New("it must start with redis://, redis+sentinel:// or redis+cluster:// (rediss for TLS), as in redis://localhost:6379")
	}
	if transport == "rediss" {
		t.TLSConfig = &tls.Config{MinVersion: tls.VersionTLS12}
	}
	// Either password may hold an unescaped @.
	front, _, _ := strings.Cut(rest, "sentinel_password=")
	if at := strings.LastIndex(front, "@"); at >= 0 {
		user, password, _ := strings.Cut(rest[:at], ":")
		t.Username, t.Password, rest = unescape(user), unescape(password), rest[at+1:]
		if !strings.Contains(front[:at], ":") {
			t.Username, t.Password = "", t.Username // as redis-cli reads it
		}
	}
	rest, query, _ := strings.Cut(rest, "?")
	hosts, path, _ := strings.Cut(rest, "/")
	for _, err := range []error{t.readHosts(hosts), t.readPath(strings.Trim(path, "/")), t.readOptions(query, ca)} {
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

// unescape takes text that is not valid percent-encoding as it stands.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func (t *target) readHosts(hosts string) error {
	for address := range strings.SplitSeq(hosts, ",") {
		host, port, err := net.SplitHostPort(address)
		if err != nil {
			host, port = strings.Trim(address, "[]"), "6379"
			if t.mode == sentinel {
				port = "26379"
			}
		}
		_, err = strconv.ParseUint(port, 10, 16)
		if err != nil || host == "" || strings.Contains(host, ":") && net.ParseIP(host) == nil {
			return errors.New("each address must be HOST or HOST:PORT")
		}
		t.Addrs = append(t.Addrs, net.JoinHostPort(host, port))
	}
	if t.mode == standalone && len(t.Addrs) > 1 {
		return errors.New("several addresses need redis+sentinel:// or redis+cluster://")
	}
	return nil
}

func (t *target) readPath(path string) error {
	if t.mode == sentinel {
		if t.MasterName, path, _ = strings.Cut(path, "/"); t.MasterName == "" {
			return errors.New("it must name the master, as in redis+sentinel://host1,host2/mymaster")
		}
	}
	if path == "" {
		return nil
	}
	db, err := strconv.ParseUint(path, 10, 16)
	if err != nil {
		return errors.New("its path must be a database number, as in redis://localhost/0")
	}
	if t.DB = int(db); t.mode == cluster && db != 0 {
		return errors.New("a cluster has only database 0")
	}
	return nil
}

func (t *target) readOptions(query, ca string) error {
	var cert, key string
	options := map[string]*string{
		"prefix": &t.prefix, "ca": &ca, "cert": &cert, "key": &key,
		"sentinel_username": &t.SentinelUsername, "sentinel_password": &t.SentinelPassword,
	}
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		if option := options[name]; option != nil {
			*option = unescape(value)
		} else if pair != "" {
			return errors.New("its options can only be prefix, ca, cert, key, sentinel_username and sentinel_password")
		}
	}
	if t.TLSConfig == nil && ca+cert+key != "" {
		return errors.New("ca, cert and key are for TLS: start it with rediss")
	}
	if ca != "" {
		pem, err := os.ReadFile(ca)
		if err != nil {
			return fmt.Errorf("cannot read its ca file: %w", err)
		}
		if t.TLSConfig.RootCAs = x509.NewCertPool(); !t.TLSConfig.RootCAs.AppendCertsFromPEM(pem) {
			return fmt.Errorf("its ca file %s holds no PEM certificate", ca)
		}
	}
	if cert+key != "" {
		pair, err := tls.LoadX509KeyPair(cert, key)
		if err != nil {
			return fmt.Errorf("cannot load its cert and key files: %w", err)
		}
		t.TLSConfig.Certificates = []tls.Certificate{pair}
	}
	return nil
}
