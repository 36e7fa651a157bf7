package player

import (
	"cmp"
	"context"
	"slices"
	"time"

	"fortyrace/server/protocol"
)

const (
	// maxDevices is how many tokens a guest has. One more signs out the one that has gone unused for longest.
	maxDevices = 20
	// useInterval is how often a device's use is written down, which also renews the guest's Keep.
	useInterval = time.Hour
)

// device is what is known of a token's holder. A token of the first release has none until it is next used.
type device struct {
	Label      string `json:"label,omitempty"`
	SignedInAt int64  `json:"signedInAt,omitempty"`
	UsedAt     int64  `json:"usedAt"`
}

// shortID names a token or a passkey by the start of its hash.
func shortID(hashed string) string { return hashed[:min(len(hashed), 16)] }

// DeviceOf returns the id of the device that holds a token. It gives nothing of the token away.
func DeviceOf(token string) string { return shortID(hash(token)) }

// From returns the register as a caller with a User-Agent uses it, so that their device is described in the list.
func (g Guests) From(userAgent string) Guests {
	g.userAgent = userAgent
	return g
}

func (r *record) hasDevice(id string) bool {
	return slices.ContainsFunc(r.Tokens, func(hashed string) bool { return shortID(hashed) == id })
}

func (r *record) setDevice(id string, d device) {
	if r.Devices == nil {
		r.Devices = map[string]device{}
	}
	r.Devices[id] = d
}

// addDevice signs the caller's device in with a token.
func (g Guests) addDevice(r *record, token string) {
	if !r.hasDevice(DeviceOf(token)) {
		r.Tokens = append(r.Tokens, hash(token))
	}
	r.setDevice(DeviceOf(token), device{Label: describeAgent(g.userAgent), SignedInAt: g.Now(), UsedAt: g.Now()})
	for len(r.Tokens) > maxDevices {
		idlest := slices.MinFunc(r.Tokens, func(a, b string) int {
			return cmp.Compare(r.Devices[shortID(a)].UsedAt, r.Devices[shortID(b)].UsedAt)
		})
		r.Tokens = slices.DeleteFunc(r.Tokens, func(hashed string) bool { return hashed == idlest })
	}
}

// signIn gives a guest one more token, unless admit refuses. Every way of signing in ends here.
func (g Guests) signIn(ctx context.Context, id string, admit func(*record) error) (protocol.Guest, error) {
	token := newToken(id)
	r, err := g.edit(ctx, id, func(r *record) error {
		if err := admit(r); err != nil {
			return err
		}
		g.addDevice(r, token)
		return nil
	})
	if err != nil {
		return protocol.Guest{}, err
	}
	return r.guest(id, token), nil
}

// noteUse writes down that a device is in use, unless that was done lately.
func (g Guests) noteUse(ctx context.Context, id string, r record, deviceID string) {
	due := func(r *record) bool {
		return r.hasDevice(deviceID) && g.Now()-r.Devices[deviceID].UsedAt > useInterval.Milliseconds()
	}
	if !due(&r) {
		return
	}
	_, _ = g.edit(ctx, id, func(r *record) error { // After a failure, the next request tries again.
		if !due(r) {
			return errUnchanged // A page makes several requests at once.
		}
		d := r.Devices[deviceID]
		d.Label, d.UsedAt = cmp.Or(d.Label, describeAgent(g.userAgent)), g.Now()
		r.setDevice(deviceID, d)
		return nil
	})
}

// SignOut ends the tokens of those of a guest's devices whose ids match, and closes their sockets.
func (g Guests) SignOut(ctx context.Context, id string, match func(deviceID string) bool) error {
	_, err := g.edit(ctx, id, func(r *record) error {
		had := len(r.Tokens)
		if r.Tokens = slices.DeleteFunc(r.Tokens, func(hashed string) bool { return match(shortID(hashed)) }); len(r.Tokens) == had {
			return errUnchanged
		}
		return nil
	})
	return err
}

// Account lists a guest's ways of signing in and their devices, of which current is the caller's.
func (g Guests) Account(ctx context.Context, id, current string) (protocol.Account, error) {
	r, _, err := g.read(ctx, id)
	if err != nil {
		return protocol.Account{}, err
	}
	account := protocol.Account{RecoveryMadeAt: r.Recovery.MadeAt, Passkeys: []protocol.Passkey{}, Devices: []protocol.Device{}}
	for _, p := range r.Passkeys {
		account.Passkeys = append(account.Passkeys, protocol.Passkey{ID: p.id(), Label: p.Label, Site: p.Site, MadeAt: p.MadeAt, UsedAt: p.UsedAt})
	}
	for _, hashed := range slices.Backward(r.Tokens) {
		id := shortID(hashed)
		d := r.Devices[id]
		account.Devices = append(account.Devices, protocol.Device{ID: id, Label: d.Label, SignedInAt: d.SignedInAt, UsedAt: d.UsedAt, Current: id == current})
	}
	slices.SortStableFunc(account.Devices, func(a, b protocol.Device) int {
		switch {
		case a.Current:
			return -1
		case b.Current:
			return 1
		}
		return cmp.Compare(b.UsedAt, a.UsedAt)
	})
	return account, nil
}
