package ratelimit

import (
	"cmp"
	"time"
)

// Quota limits both a guest and their address, for things of unequal cost that is known only afterwards.
// Whoever has anything left may go ahead, and a charge can leave them in debt.
type Quota struct{ Guests, Addresses *Keyed }

// Check returns a refusal if the guest or the address has nothing left.
func (q Quota) Check(guest, address string) error {
	return cmp.Or(q.Guests.Check(guest), q.Addresses.Check(address))
}

// Spend takes one token from each, or returns a refusal. The guest's own limit comes
// first, so that one who is past it doesn't use up a whole network's.
func (q Quota) Spend(guest, address string) error {
	if err := q.Guests.Spend(guest); err != nil {
		return err
	}
	return q.Addresses.Spend(address)
}

// Charge takes tokens from each, whether or not they are there.
func (q Quota) Charge(guest, address string, tokens int) {
	q.Guests.Charge(guest, tokens)
	q.Addresses.Charge(address, tokens)
}

// Charge takes tokens from a key, even into debt.
func (k *Keyed) Charge(key string, tokens int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.bucketLocked(key).ReserveN(time.Now(), min(tokens, k.count))
}
