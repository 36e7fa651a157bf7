package connlimit

import (
	"errors"
	"net"
	"sync/atomic"

	"fortyrace/server/internal/quota"
)

const (
	// A connection counts once more for each unitBytes that it holds, which is about what it takes by itself.
	unitBytes = 32 << 10
	// headerGrowth is how many times their size the worst headers take once they are parsed.
	headerGrowth = 32
	// maxRead bounds how much of the next request can arrive, uncounted, along with the end of this one.
	maxRead = 1 << 10
)

// conn is a connection with its claims on the server's quota and on its address's.
type conn struct {
	net.Conn
	peerKey        string
	total, address *quota.Claim
	// most is the most that it counts as, so that one long response can't crowd out itself.
	most int

	// Until a connection is admitted, its claims may not be set yet, so eviction leaves the closing to Accept.
	admitted, evicted atomic.Bool
	// inBody is set while what is read can't be headers.
	inBody atomic.Bool
	// The memory held by the request so far, and by a write under way.
	requestBytes, writeBytes atomic.Int64
}

// admit makes room for a new connection, or returns nil if there is none to be made.
func (l *listener) admit(bare net.Conn) *conn {
	c := &conn{Conn: bare, peerKey: l.PeerKey(bare.RemoteAddr()), most: max(1, l.PerAddress/4)}
	c.total, c.address = l.total.Claim("", c.evict), l.byAddress.Claim(c.peerKey, c.evict)
	c.resize()
	if c.admitted.Store(true); c.evicted.Load() {
		c.release()
		return nil
	}
	return c
}

func (c *conn) evict() {
	if c.evicted.Store(true); c.admitted.Load() {
		c.Close()
	}
}

// resize starts with the address, so that one that is past its own limit closes nobody else's connections.
func (c *conn) resize() {
	size := min(c.most, 1+int((c.requestBytes.Load()+c.writeBytes.Load())/unitBytes))
	if c.address.Resize(size); !c.evicted.Load() {
		c.total.Resize(size)
	}
}

func (c *conn) renew() {
	c.address.Renew()
	c.total.Renew()
}

func (c *conn) protect() {
	c.address.Protect()
	c.total.Protect()
}

func (c *conn) release() {
	c.address.Release()
	c.total.Release()
}

// beginRequest is told whether the body's length is known, since headers may follow one that is chunked.
func (c *conn) beginRequest(key string, knownLength bool) {
	c.inBody.Store(knownLength)
	c.address.Move(key)
	c.total.Renew()
}

func (c *conn) endRequest() {
	c.inBody.Store(false)
	c.requestBytes.Store(0)
	c.resize()
	c.address.Move(c.peerKey)
}

// Read doesn't renew the claims, so a request that trickles in gains no time by it.
func (c *conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), maxRead)])
	held := int64(n)
	if !c.inBody.Load() {
		held *= headerGrowth
	}
	if after := c.requestBytes.Add(held); after/unitBytes != (after-held)/unitBytes {
		c.resize()
	}
	return n, err
}

// Write renews the claims with each piece that the peer takes, so a download that moves outlasts one that has stalled.
func (c *conn) Write(p []byte) (sent int, err error) {
	c.renew()
	if len(p) < unitBytes {
		return c.Conn.Write(p)
	}
	c.writeBytes.Store(int64(len(p)))
	c.resize()
	for err == nil && sent < len(p) {
		var n int
		n, err = c.Conn.Write(p[sent:min(len(p), sent+unitBytes)])
		sent += n
		c.renew()
	}
	c.writeBytes.Store(0)
	c.resize()
	return sent, err
}

func (c *conn) Close() error {
	c.release()
	return c.Conn.Close()
}

// CloseWrite lets the HTTP server deliver its refusal of a request that is still arriving.
func (c *conn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return errors.ErrUnsupported
}

// NetConn returns the bare connection.
func (c *conn) NetConn() net.Conn { return c.Conn }
