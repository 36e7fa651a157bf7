// Package fair shares something scarce, such as a core, among those who ask for it. They take
// turns by address and then by guest, so whoever asks for much waits behind their own requests.
package fair

import "context"

// Caller is whom work is charged to. Work that no visitor asked for names its room as the Address.
type Caller struct {
	Address string
	// Guest is empty for all those at an address who have no token.
	Guest string
}

type callerKey struct{}

// For returns a context whose work is charged to a caller.
func For(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// ForGuest is For with the address that the context has already.
func ForGuest(ctx context.Context, guest string) context.Context {
	return For(ctx, Caller{CallerOf(ctx).Address, guest})
}

// CallerOf returns whom a context's work is charged to.
func CallerOf(ctx context.Context) Caller {
	c, _ := ctx.Value(callerKey{}).(Caller)
	return c
}
