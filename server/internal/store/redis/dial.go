package redis

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"slices"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"

	"fortyrace/server/internal/rawio"
)

const dialTimeout = 2 * time.Second

// connect returns a client, which dials when it is first used.
func (t *target) connect(plainConns bool) goredis.UniversalClient {
	o := t.UniversalOptions
	o.Protocol = 2
	o.DisableIdentity = true
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	// Callers retry, knowing more. A cluster client repeats commands regardless,
	// so every write here is safe to repeat.
	o.MaxRetries = -1
	o.DialerRetries = 1
	o.ContextTimeoutEnabled = true
	o.DialTimeout, o.ReadTimeout, o.WriteTimeout, o.PoolTimeout = dialTimeout, patience, patience, patience
	if o.TLSConfig != nil {
		o.Dialer = t.dialTLS
	} else if !plainConns {
		o.Dialer = dialDirect
	}
	switch t.mode {
	case sentinel:
		return goredis.NewFailoverClient(o.Failover())
	case cluster:
		c := o.Cluster()
		c.DisableRoutingPolicies = true
		return goredis.NewClusterClient(c)
	}
	return goredis.NewClient(o.Simple())
}

func dial(ctx context.Context, network, address string, secure *tls.Config) (net.Conn, error) {
	return goredis.NewDialer(&goredis.Options{DialTimeout: dialTimeout, TLSConfig: secure})(ctx, network, address)
}

func dialDirect(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := dial(ctx, network, address, nil)
	if err != nil {
		return nil, err
	}
	return rawio.Direct(conn), nil
}

// dialTLS accepts a certificate that names the node as it is dialled, or any host of the URL:
// a cluster's nodes and Sentinel's masters are often announced by addresses that no certificate has.
func (t *target) dialTLS(ctx context.Context, network, address string) (net.Conn, error) {
	var hosts []string
	for _, known := range slices.Concat([]string{address}, t.Addrs) {
		host, _, err := net.SplitHostPort(known)
		if err != nil {
			return nil, err
		}
		hosts = append(hosts, host)
	}
	config := t.TLSConfig.Clone()
	// A server may choose its certificate by this name, which can't be an IP address.
	if i := slices.IndexFunc(hosts, func(host string) bool { return net.ParseIP(host) == nil }); i >= 0 {
		config.ServerName = hosts[i]
	}
	// The built-in check takes only one name, so VerifyConnection does all of its work.
	config.InsecureSkipVerify = true
	config.VerifyConnection = func(state tls.ConnectionState) error { return verify(state.PeerCertificates, config.RootCAs, hosts) }
	return dial(ctx, network, address, config)
}

// verify checks that a chain leads to one of the roots, or of the system's if they are nil, and names one of the hosts.
func verify(chain []*x509.Certificate, roots *x509.CertPool, hosts []string) error {
	leaf, options := chain[0], x509.VerifyOptions{DNSName: hosts[0], Roots: roots, Intermediates: x509.NewCertPool()}
	for _, intermediate := range chain[1:] {
		options.Intermediates.AddCert(intermediate)
	}
	if i := slices.IndexFunc(hosts, func(host string) bool { return leaf.VerifyHostname(host) == nil }); i >= 0 {
		options.DNSName = hosts[i]
	}
	_, err := leaf.Verify(options)
	return err
}
