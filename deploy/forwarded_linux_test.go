package deploy

import (
	"fmt"
	"net"
	"testing"

	"fortyrace/server/protocol"
)

// Visitors come from different addresses of 127.0.0.0/8, which only Linux has ready.
func TestLimitsCountTheVisitorsAddressNotTheProxysOrAClaimedOne(t *testing.T) {
	eachProxy(t, func(t *testing.T, s *stack) {
		claims := 0
		register := func(from string) error {
			claims++
			return s.visitor(func(b browser) {
				b.DialContext = (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}).DialContext
				b.header.Set("X-Forwarded-For", fmt.Sprint("127.0.1.", claims))
			}).Register(s.ctx, "Ada")
		}
		// Each server counts for itself, and the proxy picks one by chance.
		admitted := 0
		for range 40 {
			if err := register("127.0.0.2"); !refused(err, protocol.RateLimited) {
				ok(t, err)
				admitted++
			}
		}
		if admitted == 0 || admitted > len(s.servers) {
			t.Errorf("one address made %d guests, want one on each server", admitted)
		}
		ok(t, register("127.0.0.3"))
	}, quick, "--max-guests-per-address=1")
}
