package server

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"syscall"
)

// windowsAddrInUse is WSAEADDRINUSE, which Go doesn't match with EADDRINUSE.
const windowsAddrInUse = syscall.Errno(10048)

func listen(addr, flag string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddrInUse):
		return nil, fmt.Errorf("the address %s is already in use: stop the other program, or choose another port with --%s", addr, flag)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on %s: choose a port above 1023 with --%s", addr, flag)
	case err != nil:
		return nil, fmt.Errorf("can't listen on %s: %w", addr, err)
	}
	return listener, nil
}

// urls returns where a listener is reached from this machine, and from its network if it can be.
func urls(listener net.Listener) (local, network string) {
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	url := func(addr netip.Addr) string {
		return "http://" + netip.AddrPortFrom(addr.Unmap(), bound.Port()).String()
	}
	switch addr := bound.Addr(); {
	case addr.IsLoopback():
		return url(addr), ""
	case !addr.IsUnspecified():
		return url(addr), url(addr)
	}
	if addr, ok := networkAddr(); ok {
		network = url(addr)
	}
	return fmt.Sprintf("http://localhost:%d", bound.Port()), network
}

// virtualInterfaces begin the names of bridges and tunnels, which friends on the Wi-Fi can't reach.
var virtualInterfaces = []string{"docker", "br-", "bridge", "virbr", "veth", "vEthernet", "vmnet", "vbox", "tun", "utun", "tailscale", "wg"}

// networkAddr picks this machine's IPv4 address, preferring a real interface and a private range.
func networkAddr() (best netip.Addr, ok bool) {
	interfaces, _ := net.Interfaces() // Without any, there is no address to offer.
	bestScore := 0
	for _, i := range interfaces {
		addrs, _ := i.Addrs()
		for _, a := range addrs {
			prefix, err := netip.ParsePrefix(a.String())
			addr := prefix.Addr()
			if err != nil || i.Flags&net.FlagUp == 0 || !addr.Is4() || addr.IsLoopback() {
				continue
			}
			score := 1
			if addr.IsPrivate() {
				score++
			}
			if addr.IsGlobalUnicast() && !slices.ContainsFunc(virtualInterfaces, func(v string) bool { return strings.HasPrefix(i.Name, v) }) {
				score += 2
			}
			if score > bestScore {
				best, bestScore = addr, score
			}
		}
	}
	return best, bestScore > 0
}
