// Package player keeps guests: an id, a name, their devices, and their ways of signing in on another.
package player

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	// Keep is how long a guest with no recovery code or passkey lasts unused: as long as a browser keeps a cookie.
	Keep         = 400 * 24 * time.Hour
	transferLife = 10 * time.Minute
)

// ErrUnknown refuses a token that is missing, wrong or expired.
var ErrUnknown = protocol.Error{Code: protocol.Unauthorized, Message: "That needs a guest's token. Get one from POST /api/players, or reload the page."}

// SignedOut is the refusal for a device that has been signed out.
var SignedOut = protocol.Unauthorized.Errorf("This device has been signed out. Sign in again with a recovery code, a passkey or a link from another device.")

// ErrSignedOut refuses a token whose guest is here, but no longer has it. It is also an ErrUnknown.
var ErrSignedOut = errors.Join(SignedOut, ErrUnknown)

// errUnchanged ends an edit that has nothing to write.
var errUnchanged = errors.New("the record is unchanged")

// Guests is the register of guests.
type Guests struct {
	Store store.Values
	// Now is in Unix milliseconds.
	Now func() int64
	// SignOuts may be nil, and sockets then close only at the servers' periodic checks.
	SignOuts *SignOuts

	userAgent string
}

type record struct {
	Name    string   `json:"name"`
	Tokens  []string `json:"tokens"`
	SavedAt int64    `json:"savedAt"`
	// Devices are by the short ids of Tokens, which are hashes.
	Devices  map[string]device `json:"devices,omitempty"`
	Recovery recovery          `json:"recovery,omitzero"`
	Passkeys []passkey         `json:"passkeys,omitempty"`
	// NamedAt is when the guest took the name. Older records lack it.
	NamedAt int64 `json:"namedAt,omitempty"`
	// Program labels a guest who said, when it was made, that it is one.
	Program bool `json:"program,omitempty"`
	// NameLockedUntil is set by a strike.
	NameLockedUntil int64 `json:"nameLockedUntil,omitempty"`
	links
}

// keep is for good if the guest can come back without a cookie.
func (r *record) keep() time.Duration {
	if r.Recovery.Hash != "" || len(r.Passkeys) > 0 {
		return 0
	}
	return Keep
}

func (r record) guest(id, token string) protocol.Guest {
	return protocol.Guest{ID: id, Name: r.Name, Program: r.Program, Token: token}
}

func key(id string) string { return "player/" + id }

func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// newToken begins with the id, so that checking it takes one read.
func newToken(id string) string { return id + "." + rand.Text() }

// Claimed returns the id that a token says it is for, unchecked.
func Claimed(token string) string {
	id, _, _ := strings.Cut(token, ".")
	return id
}

func isID(text string) bool {
	parsed, err := uuid.Parse(text)
	return err == nil && parsed.String() == text
}

// Create makes a guest, with a suggested name if none is given.
func (g Guests) Create(ctx context.Context, name string) (protocol.Guest, error) {
	return g.CreateAs(ctx, protocol.NewGuest{Naming: protocol.Naming{Name: name}})
}

// CreateAs is Create for a guest who may be a program.
func (g Guests) CreateAs(ctx context.Context, asked protocol.NewGuest) (protocol.Guest, error) {
	name := asked.Name
	if strings.TrimSpace(name) == "" {
		name = SuggestName()
	}
	name, err := CleanName(name)
	if err != nil {
		return protocol.Guest{}, err
	}
	id := uuid.NewString()
	token, r := newToken(id), record{Name: name, Program: asked.Program, SavedAt: g.Now(), NamedAt: g.Now()}
	g.addDevice(&r, token)
	value, _ := json.Marshal(r) // A record always can be.
	return r.guest(id, token), g.Store.Put(ctx, key(id), value, Keep)
}

// Identify returns the guest that a token belongs to.
func (g Guests) Identify(ctx context.Context, token string) (protocol.Guest, error) {
	id := Claimed(token)
	if !isID(id) {
		return protocol.Guest{}, ErrUnknown
	}
	r, _, err := g.read(ctx, id)
	if errors.Is(err, ErrUnknown) {
		err = g.whyUnknown(ctx, id)
	}
	if err != nil {
		return protocol.Guest{}, err
	}
	if !slices.Contains(r.Tokens, hash(token)) {
		return protocol.Guest{}, ErrSignedOut
	}
	g.noteUse(ctx, id, r, DeviceOf(token))
	return r.guest(strings.Clone(id), ""), nil // A socket keeps the id, and needn't keep the token.
}

// Issued returns those of the tokens that name guests of this store: the good ones in the same order, and then any that have ended.
func (g Guests) Issued(ctx context.Context, tokens []string) (issued []string, err error) {
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(token string) bool { return !isID(Claimed(token)) })
	if len(tokens) == 0 {
		return nil, nil
	}
	keys := make([]string, len(tokens))
	for i, token := range tokens {
		keys[i] = key(Claimed(token))
	}
	values, err := g.Store.GetAll(ctx, keys)
	if err != nil {
		return nil, err
	}
	var ended []string
	for i, value := range values {
		var r record
		switch {
		case json.Unmarshal(value, &r) != nil:
		case slices.Contains(r.Tokens, hash(tokens[i])):
			issued = append(issued, tokens[i])
		default:
			ended = append(ended, tokens[i])
		}
	}
	return append(issued, ended...), nil
}

// Offer returns a code that signs one more device in as a guest, once.
func (g Guests) Offer(ctx context.Context, id string) (protocol.Transfer, error) {
	code := rand.Text()
	err := g.Store.Put(ctx, transferKey(code), []byte(id), transferLife)
	return protocol.Transfer{Code: code, ExpiresAt: g.Now() + transferLife.Milliseconds()}, err
}

func transferKey(code string) string { return "live/transfer/" + hash(code) }

// Redeem spends a code from Offer, and returns its guest with a new token.
func (g Guests) Redeem(ctx context.Context, code string) (protocol.Guest, error) {
	spent := protocol.Error{Code: protocol.NotFound, Message: "That link has been used or has expired. Make a new one on the other device."}
	offer := transferKey(strings.ToUpper(strings.TrimSpace(code)))
	id, err := g.Store.Get(ctx, offer)
	if errors.Is(err, store.ErrNotFound) || err == nil && uuid.Validate(string(id)) != nil {
		return protocol.Guest{}, spent
	} else if err != nil {
		return protocol.Guest{}, err
	}
	// Of two who redeem at once, the one whose mark stays has won.
	mark := []byte("spent " + rand.Text())
	if holds, err := g.Store.Swap(ctx, offer, id, mark, transferLife); err != nil {
		return protocol.Guest{}, err
	} else if !bytes.Equal(holds, mark) {
		return protocol.Guest{}, spent
	}
	return g.signIn(ctx, string(id), func(*record) error { return nil })
}

func (g Guests) read(ctx context.Context, id string) (r record, value []byte, err error) {
	if value, err = g.Store.Get(ctx, key(id)); errors.Is(err, store.ErrNotFound) {
		return r, nil, ErrUnknown
	} else if err != nil {
		return r, nil, err
	}
	if err = json.Unmarshal(value, &r); err == nil && r.MergedInto != "" {
		return record{}, nil, ErrSignedOut
	}
	return r, value, err
}

// update is edit for a change that can't be refused.
func (g Guests) update(ctx context.Context, id string, change func(*record)) (protocol.Guest, error) {
	r, err := g.edit(ctx, id, func(r *record) error { change(r); return nil })
	if err != nil {
		return protocol.Guest{}, err
	}
	return r.guest(id, ""), nil
}

// edit changes a record unless change refuses, and closes the sockets of any tokens that it removes. Change may run several times.
func (g Guests) edit(ctx context.Context, id string, change func(*record) error) (record, error) {
	for {
		r, old, err := g.read(ctx, id)
		if err != nil {
			return r, err
		}
		had := slices.Clone(r.Tokens)
		if err := change(&r); errors.Is(err, errUnchanged) {
			return r, nil
		} else if err != nil {
			return r, err
		}
		maps.DeleteFunc(r.Devices, func(id string, _ device) bool { return !r.hasDevice(id) })
		r.SavedAt = g.Now()
		next, _ := json.Marshal(r) // A record always can be.
		holds, err := g.Store.Swap(ctx, key(id), old, next, r.keep())
		if err == nil && !bytes.Equal(holds, next) {
			continue
		}
		if slices.ContainsFunc(had, func(hashed string) bool { return !slices.Contains(r.Tokens, hashed) }) {
			g.CloseSockets(ctx, id)
		}
		return r, err
	}
}
