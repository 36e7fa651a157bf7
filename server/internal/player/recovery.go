package player

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"fortyrace/server/internal/ratelimit"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// A recovery code is 30 characters of Crockford's base 32. The first ten find the guest, and the other twenty, which
// are 100 bits, prove it. So tries at one guest's code are counted apart, and nobody can use them up without knowing its start.
const (
	recoveryAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	recoveryLength   = 30
	selectorLength   = 10
	recoveryGroup    = 5
)

// lookAlikes reads the letters that the alphabet leaves out, and the Cyrillic and Greek ones that another keyboard gives.
var lookAlikes = strings.NewReplacer(strings.Fields(`O 0 Ø 0 I 1 L 1 | 1 U V
	А A В B С C Е E Н H К K М M О 0 Р P Т T Х X У Y І 1 Ј J Ѕ S З 3
	Α A Β B Ε E Ζ Z Η H Ι 1 Κ K Μ M Ν N Ο 0 Ρ P Τ T Υ Y Χ X`)...)

var errWrongRecovery = protocol.NotFound.Errorf("That recovery code isn't known here. Check it for a slip. If you have made a newer one since, only that works.")

// recovery is a guest's code, hashed. Selector is the hash of its start, which names the key that leads to the guest.
// The record decides: a key that a failure leaves behind signs nobody in.
type recovery struct {
	Selector string `json:"selector"`
	Hash     string `json:"hash"`
	MadeAt   int64  `json:"madeAt"`
}

func recoveryKey(selector string) string { return "recovery/" + selector }

// Tries limits an address's attempts to sign in. Wrong counts failures, and Right each guest's successes.
type Tries struct {
	Address      string
	Wrong, Right *ratelimit.Keyed
}

// NewRecovery gives a guest a recovery code, in place of any earlier one.
func (g Guests) NewRecovery(ctx context.Context, id string) (protocol.Recovery, error) {
	for {
		code := randomRecovery()
		made := recovery{Selector: hash(code[:selectorLength]), Hash: hash(code), MadeAt: g.Now()}
		holds, err := g.Store.Swap(ctx, recoveryKey(made.Selector), nil, []byte(id), 0)
		if err != nil {
			return protocol.Recovery{}, err
		}
		if bytes.Equal(holds, []byte(id)) {
			return protocol.Recovery{Code: inGroups(code)}, g.setRecovery(ctx, id, made)
		}
	}
}

// RemoveRecovery ends a guest's recovery code, if they have one.
func (g Guests) RemoveRecovery(ctx context.Context, id string) error {
	return g.setRecovery(ctx, id, recovery{})
}

func (g Guests) setRecovery(ctx context.Context, id string, next recovery) error {
	var old recovery
	_, err := g.edit(ctx, id, func(r *record) error {
		if r.Recovery == next {
			return errUnchanged
		}
		old, r.Recovery = r.Recovery, next
		return nil
	})
	if err == nil && old.Selector != "" {
		_ = g.Store.Delete(ctx, recoveryKey(old.Selector)) // The old code has ended either way, and the new one mustn't be lost.
	}
	return err
}

// Recover returns the guest whose recovery code was typed, with a new token.
func (g Guests) Recover(ctx context.Context, typed string, tries Tries) (protocol.Guest, error) {
	code := readRecovery(typed)
	if code == "" {
		return protocol.Guest{}, protocol.BadRequest.Errorf("Give your recovery code, which has %d letters and digits.", recoveryLength)
	}
	if n := len([]rune(code)); n != recoveryLength {
		miscounted := protocol.NotFound.Errorf("A recovery code has %d letters and digits, and that has %d.", recoveryLength, n)
		return protocol.Guest{}, cmp.Or[error](tries.Wrong.Spend(tries.Address), miscounted)
	}
	selector := hash(code[:selectorLength])
	id, err := g.Store.Get(ctx, recoveryKey(selector))
	if errors.Is(err, store.ErrNotFound) {
		return protocol.Guest{}, cmp.Or[error](tries.Wrong.Spend(tries.Address), errWrongRecovery)
	} else if err != nil {
		return protocol.Guest{}, err
	}
	atThisCode := tries.Address + " " + selector
	if err := tries.Wrong.Check(atThisCode); err != nil {
		return protocol.Guest{}, err
	}
	guest, err := g.signIn(ctx, string(id), func(r *record) error {
		if r.Recovery.Hash != hash(code) {
			return ErrUnknown
		}
		return tries.Right.Spend(string(id))
	})
	if errors.Is(err, ErrUnknown) {
		err = cmp.Or[error](tries.Wrong.Spend(atThisCode), errWrongRecovery)
	}
	return guest, err
}

func randomRecovery() string {
	code := make([]byte, recoveryLength)
	_, _ = rand.Read(code) // It never fails.
	for i, b := range code {
		code[i] = recoveryAlphabet[int(b)%len(recoveryAlphabet)]
	}
	return string(code)
}

func inGroups(code string) string {
	var groups []string
	for ; code != ""; code = code[recoveryGroup:] {
		groups = append(groups, code[:recoveryGroup])
	}
	return strings.Join(groups, "-")
}

// readRecovery returns a code's own characters, from text as it was typed or pasted.
func readRecovery(typed string) string {
	return strings.Map(func(r rune) rune {
		// A Japanese keyboard's dash is a modifier letter.
		if unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r) {
			return r
		}
		return -1
	}, lookAlikes.Replace(strings.ToUpper(norm.NFKD.String(typed))))
}
