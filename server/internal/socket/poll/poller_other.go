//go:build !linux

package poll

// New returns Plain, as only Linux has epoll.
func New() Poller { return Plain{} }
