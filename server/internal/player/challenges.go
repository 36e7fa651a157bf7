package player

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-webauthn/webauthn/webauthn"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// A passkey's challenge is its expiry, a nonce, and a signature by a key that a store's servers share. It is stored only
// once it has been answered, to spend it. So asking for one writes nothing, and needs no limit that a stranger could use up.
const (
	challengeLife = 10 * time.Minute
	challengeKey  = "live/passkey/key"
	// challengeHead is the length of the expiry and the nonce.
	challengeHead = 8 + 16
)

var errStaleChallenge = protocol.BadRequest.Errorf("That try with a passkey took too long, or has been used. Try again.")

// Site is an origin at which passkeys work. A passkey belongs to its host name.
type Site struct{ party *webauthn.WebAuthn }

// SiteAt refuses an origin at which browsers allow no passkeys.
func SiteAt(origin string) (Site, error) {
	if u, err := url.Parse(strings.ToLower(origin)); err == nil && u.Hostname() != "" {
		host := u.Hostname()
		secure := u.Scheme == "https" || host == "localhost" || strings.HasSuffix(host, ".localhost")
		// The library refuses an IP address.
		if party, err := webauthn.New(&webauthn.Config{RPID: host, RPOrigins: []string{u.String()}}); secure && err == nil {
			return Site{party}, nil
		}
	}
	return Site{}, protocol.Forbidden.Errorf("Passkeys need a domain name with HTTPS, or localhost, and this is %.100q. A recovery code works anywhere.", origin)
}

func (s Site) host() string { return s.party.Config.RPID }

// SignInChallenge returns a challenge for UsePasskey.
func (g Guests) SignInChallenge(ctx context.Context, site Site) (protocol.PasskeyChallenge, error) {
	return g.newChallenge(ctx, site, "")
}

// NewPasskeyChallenge returns a challenge for a guest's AddPasskey. It refuses if they have no room, before their device makes one.
func (g Guests) NewPasskeyChallenge(ctx context.Context, id string, site Site) (protocol.PasskeyChallenge, error) {
	r, _, err := g.read(ctx, id)
	if err == nil {
		err = checkPasskeys(append(slices.Clip(r.Passkeys), passkey{}))
	}
	if err != nil {
		return protocol.PasskeyChallenge{}, err
	}
	asked, err := g.newChallenge(ctx, site, id)
	asked.User = base64.RawURLEncoding.EncodeToString([]byte(id))
	for _, parameter := range algorithms {
		asked.Algorithms = append(asked.Algorithms, int(parameter.Algorithm))
	}
	for _, p := range r.Passkeys {
		asked.Exclude = append(asked.Exclude, base64.RawURLEncoding.EncodeToString(p.Credential))
	}
	return asked, err
}

// newChallenge makes one that is good only at a site, and for a guest, who is "" for a sign-in.
func (g Guests) newChallenge(ctx context.Context, site Site, guest string) (protocol.PasskeyChallenge, error) {
	head := make([]byte, challengeHead)
	binary.BigEndian.PutUint64(head, uint64(g.Now()+challengeLife.Milliseconds()))
	_, _ = rand.Read(head[8:]) // It never fails.
	challenge, err := g.signChallenge(ctx, head, site, guest)
	// The browser gives up first, so that a slow player hears of it before they have touched anything.
	return protocol.PasskeyChallenge{Challenge: challenge, Site: site.host(), TimeoutMs: challengeLife.Milliseconds() / 2}, err
}

func (g Guests) signChallenge(ctx context.Context, head []byte, site Site, guest string) (string, error) {
	secret, err := g.Store.Get(ctx, challengeKey)
	if errors.Is(err, store.ErrNotFound) {
		secret, err = g.Store.Swap(ctx, challengeKey, nil, []byte(rand.Text()), 0)
	}
	if err != nil {
		return "", err
	}
	mac := hmac.New(sha256.New, secret)
	mac.Write(slices.Concat(head, []byte(site.host()+" "+guest)))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(slices.Clone(head))), nil
}

// checkChallenge accepts only the very text that was issued, so that no other spelling of it can be spent again.
func (g Guests) checkChallenge(ctx context.Context, challenge string, site Site, guest string) error {
	raw, err := base64.RawURLEncoding.DecodeString(challenge)
	if err != nil || len(raw) < challengeHead || int64(binary.BigEndian.Uint64(raw)) < g.Now() {
		return errStaleChallenge
	}
	issued, err := g.signChallenge(ctx, raw[:challengeHead], site, guest)
	if err == nil && !hmac.Equal([]byte(issued), []byte(challenge)) {
		return errStaleChallenge
	}
	return err
}

// spendChallenge succeeds once. Of two who try at once, the one whose mark stays has won.
func (g Guests) spendChallenge(ctx context.Context, challenge string) error {
	mark := []byte(rand.Text())
	holds, err := g.Store.Swap(ctx, "live/passkey/spent/"+hash(challenge), nil, mark, challengeLife+time.Minute)
	if err == nil && !bytes.Equal(holds, mark) {
		return errStaleChallenge
	}
	return err
}
