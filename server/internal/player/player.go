// Package player keeps guests: an id, a name, and the hashes of their tokens.
package player

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	// Keep is how long a guest lasts unused: as long as a browser keeps a cookie.
	Keep = 400 * 24 * time.Hour
	// renewal is how often a guest in use has that time renewed.
	renewal = 7 * 24 * time.Hour
	// maxDevices is how many tokens a guest has. One more signs the oldest out.
	maxDevices   = 20
	transferLife = 10 * time.Minute
)

// ErrUnknown refuses a token that is missing, wrong or expired.
var ErrUnknown = protocol.Error{Code: protocol.Unauthorized, Message: "That needs a guest's token. Get one from POST /api/players, or reload the page."}

// Guests is the register of guests.
type Guests struct {
	Store store.Values
	// Now is in Unix milliseconds.
	Now func() int64
}

type record struct {
	Name    string   `json:"name"`
	Tokens  []string `json:"tokens"`
	SavedAt int64    `json:"savedAt"`
	// NamedAt is when the guest took the name. Older records lack it.
	NamedAt int64 `json:"namedAt,omitempty"`
	// NameLockedUntil is set by a strike.
	NameLockedUntil int64 `json:"nameLockedUntil,omitempty"`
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
	if strings.TrimSpace(name) == "" {
		name = SuggestName()
	}
	name, err := CleanName(name)
	if err != nil {
		return protocol.Guest{}, err
	}
	id := uuid.NewString()
	token := newToken(id)
	value, _ := json.Marshal(record{Name: name, Tokens: []string{hash(token)}, SavedAt: g.Now(), NamedAt: g.Now()}) // A record always can be.
	return protocol.Guest{ID: id, Name: name, Token: token}, g.Store.Put(ctx, key(id), value, Keep)
}

// Identify returns the guest that a token belongs to.
func (g Guests) Identify(ctx context.Context, token string) (protocol.Guest, error) {
	id := Claimed(token)
	if !isID(id) {
		return protocol.Guest{}, ErrUnknown
	}
	r, _, err := g.read(ctx, id)
	if err != nil {
		return protocol.Guest{}, err
	}
	if !slices.Contains(r.Tokens, hash(token)) {
		return protocol.Guest{}, ErrUnknown
	}
	if g.Now()-r.SavedAt > renewal.Milliseconds() {
		_, _ = g.update(ctx, id, func(*record) {}) // The next visit will try again.
	}
	return protocol.Guest{ID: strings.Clone(id), Name: r.Name}, nil // A socket keeps the id, and needn't keep the token.
}

// Issued returns those of the tokens that belong to guests of this store, in the same order.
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
	for i, value := range values {
		var r record
		if json.Unmarshal(value, &r) == nil && slices.Contains(r.Tokens, hash(tokens[i])) {
			issued = append(issued, tokens[i])
		}
	}
	return issued, nil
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
	token := newToken(string(id))
	guest, err := g.update(ctx, string(id), func(r *record) {
		r.Tokens = append(r.Tokens[max(0, len(r.Tokens)-maxDevices+1):], hash(token))
	})
	guest.Token = token
	return guest, err
}

func (g Guests) read(ctx context.Context, id string) (r record, value []byte, err error) {
	if value, err = g.Store.Get(ctx, key(id)); errors.Is(err, store.ErrNotFound) {
		return r, nil, ErrUnknown
	} else if err != nil {
		return r, nil, err
	}
	err = json.Unmarshal(value, &r)
	return r, value, err
}

func (g Guests) update(ctx context.Context, id string, change func(*record)) (protocol.Guest, error) {
	for {
		r, old, err := g.read(ctx, id)
		if err != nil {
			return protocol.Guest{}, err
		}
		change(&r)
		r.SavedAt = g.Now()
		next, _ := json.Marshal(r) // A record always can be.
		if holds, err := g.Store.Swap(ctx, key(id), old, next, Keep); err != nil || bytes.Equal(holds, next) {
			return protocol.Guest{ID: id, Name: r.Name}, err
		}
	}
}
