package api

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// signedIn admits only a caller with a guest's token.
func (a *API) signedIn(handle func(*call) error) func(*call) error {
	return func(c *call) error {
		if err := c.identify(); err != nil {
			return err
		}
		return handle(c)
	}
}

// identify sets c.guest from the caller's token, unless it is set already.
func (c *call) identify() error {
	if c.guest.ID != "" {
		return nil
	}
	token, err := c.findToken()
	if err == nil {
		c.guest, err = c.guests().Identify(c.Context(), token)
		c.device = player.DeviceOf(token)
		c.Request = c.WithContext(fair.ForGuest(c.Context(), c.guest.ID))
	}
	return err
}

func (c *call) bearer() string {
	if scheme, token, _ := strings.Cut(c.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}

// findToken returns the bearer token, or failing that the cookies'.
func (c *call) findToken() (string, error) {
	if token := c.bearer(); token != "" {
		return token, nil
	}
	return c.cookieToken()
}

// token is for a caller that can do without one if the store fails.
func (c *call) token() string {
	token, _ := c.findToken()
	return token
}

// checkOrigin refuses a request made by another site's page. One with no Origin is from a program, and passes.
func (c *call) checkOrigin() error {
	header := c.Header.Get("Origin")
	if header == "" {
		return nil
	}
	if origin, err := url.Parse(header); err == nil && origin.Host != "" {
		if public := c.api.PublicURL; isAt(origin, c.Host) || public != nil && isAt(origin, public.Host) {
			return nil
		}
	}
	return protocol.Forbidden.Errorf("A page at %.100q can't act for a player at %.100q. Behind a proxy, pass the Host header on or set --public-url.", header, c.Host)
}

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

// isAt reports whether a URL has a host and port. Its scheme's default port is the same as none.
func isAt(u *url.URL, host string) bool {
	port := defaultPorts[u.Scheme]
	return strings.EqualFold(strings.TrimSuffix(u.Host, port), strings.TrimSuffix(host, port))
}

func (a *API) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(a.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(addr) })
}

func parseRemote(hostPort string) netip.Addr {
	remote, _ := netip.ParseAddrPort(hostPort)
	return remote.Addr().Unmap().WithZone("")
}

func (c *call) remote() netip.Addr { return parseRemote(c.RemoteAddr) }

func (c *call) address() string { return c.api.AddressKey(c.Request) }

// AddressKey returns the key for limits by address: the first hop from the right that isn't a trusted proxy.
func (a *API) AddressKey(r *http.Request) string {
	addr := parseRemote(r.RemoteAddr)
	if !a.trusts(addr) {
		return keyOf(addr)
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		before, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !a.trusts(addr) {
			break
		}
		addr = before.Unmap().WithZone("")
	}
	return keyOf(addr)
}

// PeerKey is AddressKey for a connection with no request. A trusted proxy's are for everyone, so each has a key of its own.
func (a *API) PeerKey(peer net.Addr) string {
	if addr := parseRemote(peer.String()); !a.trusts(addr) {
		return keyOf(addr)
	}
	return peer.String()
}

// keyOf counts an IPv6 address as its whole /64.
func keyOf(addr netip.Addr) string {
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().String()
	}
	return addr.String()
}

// secure reports whether the caller's own connection is HTTPS.
func (c *call) secure() bool {
	if public := c.api.PublicURL; public != nil && isAt(public, c.Host) {
		return public.Scheme == "https"
	}
	return c.api.trusts(c.remote()) && c.Header.Get("X-Forwarded-Proto") == "https"
}

// origin returns the start of an absolute link to this server.
func (c *call) origin() string {
	switch {
	case c.api.PublicURL != nil:
		return c.api.PublicURL.String()
	case c.secure():
		return "https://" + c.Host
	}
	return "http://" + c.Host
}
