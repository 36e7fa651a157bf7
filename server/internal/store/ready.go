package store

import "context"

// Readiness is a Store that knows when it answers and yet cannot serve, as when it refuses writes.
type Readiness interface {
	// Ready returns the reason, or nil.
	Ready(ctx context.Context) error
}
