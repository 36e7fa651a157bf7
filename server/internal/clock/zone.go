package clock

import (
	"time"
	_ "time/tzdata" // A container or a Windows machine may have no time zones of its own.
)

// Zone finds a time zone by its IANA name. It never gives the server's own.
func Zone(name string) (*time.Location, bool) {
	zone, err := time.LoadLocation(name)
	return zone, err == nil && zone != time.Local
}
