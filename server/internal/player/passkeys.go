package player

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"slices"

	wire "github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"

	"fortyrace/server/internal/refusal"
	"fortyrace/server/protocol"
)

const (
	maxPasskeys = 10
	// maxPasskeyBytes bounds a guest's passkeys together. One usually has 100 to 400 bytes.
	maxPasskeyBytes = 4 << 10
)

// algorithms are EdDSA, ES256 and RS256, which between them cover every authenticator.
var algorithms = webauthn.CredentialParametersRecommendedL3()

var (
	errBadPasskey     = protocol.BadRequest.Errorf("The passkey's answer didn't check out. Try again.")
	errUnknownPasskey = protocol.NotFound.Errorf("That passkey isn't known here: it may have been removed. Try another, or your recovery code.")
)

// passkey is a WebAuthn credential. It is kept in its guest's record, which the credential's user handle leads to.
type passkey struct {
	Credential []byte `json:"credential"`
	PublicKey  []byte `json:"publicKey"`
	Site       string `json:"site"`
	Label      string `json:"label,omitempty"`
	MadeAt     int64  `json:"madeAt"`
	UsedAt     int64  `json:"usedAt,omitempty"`
}

func (p passkey) id() string { return shortID(hash(string(p.Credential))) }

// passkey returns the one that has a credential id at a site, or nil.
func (r *record) passkey(credential []byte, site Site) *passkey {
	for i, p := range r.Passkeys {
		if bytes.Equal(p.Credential, credential) && p.Site == site.host() {
			return &r.Passkeys[i]
		}
	}
	return nil
}

// AddPasskey checks the answer to a challenge from NewPasskeyChallenge, and keeps its credential.
func (g Guests) AddPasskey(ctx context.Context, id string, site Site, answer protocol.NewPasskey) error {
	var raw wire.CredentialCreationResponse
	made := &raw.AttestationResponse
	if !decode(&raw.RawID, answer.Credential) || !decode(&made.ClientDataJSON, answer.ClientData) || !decode(&made.AttestationObject, answer.Attestation) {
		return errBadPasskey
	}
	raw.ID, raw.Type = raw.RawID.String(), string(wire.PublicKeyCredentialType)
	parsed, err := raw.Parse()
	if err != nil {
		return errBadPasskey
	}
	challenge := parsed.Response.CollectedClientData.Challenge
	if err := g.checkChallenge(ctx, challenge, site, id); err != nil {
		return err
	}
	session := webauthn.SessionData{Challenge: challenge, UserID: []byte(id), CredParams: algorithms}
	credential, err := site.party.CreateCredential(holder{id: id}, session, parsed)
	if err != nil {
		return errBadPasskey
	}
	if err := g.spendChallenge(ctx, challenge); err != nil {
		return err
	}
	added := passkey{Credential: credential.ID, PublicKey: credential.PublicKey, Site: site.host(), Label: describeAgent(g.userAgent), MadeAt: g.Now()}
	_, err = g.edit(ctx, id, func(r *record) error {
		if r.passkey(added.Credential, site) != nil {
			return errUnchanged
		}
		r.Passkeys = append(r.Passkeys, added)
		return checkPasskeys(r.Passkeys)
	})
	return err
}

// checkPasskeys keeps a record small, since every request reads it.
func checkPasskeys(passkeys []passkey) error {
	size := 0
	for _, p := range passkeys {
		size += len(p.Credential) + len(p.PublicKey) + len(p.Site)
	}
	if len(passkeys) > maxPasskeys || size > maxPasskeyBytes {
		return protocol.RoomFull.Errorf("There is no room for another passkey: a player can have %d of the usual size. Remove one first.", maxPasskeys)
	}
	return nil
}

// RemovePasskey ends one of a guest's passkeys, if they have it.
func (g Guests) RemovePasskey(ctx context.Context, id, passkeyID string) error {
	_, err := g.edit(ctx, id, func(r *record) error {
		had := len(r.Passkeys)
		if r.Passkeys = slices.DeleteFunc(r.Passkeys, func(p passkey) bool { return p.id() == passkeyID }); len(r.Passkeys) == had {
			return errUnchanged
		}
		return nil
	})
	return err
}

// UsePasskey checks the answer to a challenge from SignInChallenge, and returns the passkey's guest with a new token.
func (g Guests) UsePasskey(ctx context.Context, site Site, proof protocol.PasskeyProof, tries Tries) (protocol.Guest, error) {
	id, parsed, err := g.checkProof(ctx, site, proof)
	if refusal.In(err) != nil {
		err = cmp.Or(tries.Wrong.Spend(tries.Address), err)
	}
	if err != nil {
		return protocol.Guest{}, err
	}
	if err := tries.Right.Spend(id); err != nil {
		return protocol.Guest{}, err
	}
	if err := g.spendChallenge(ctx, parsed.Response.CollectedClientData.Challenge); err != nil {
		return protocol.Guest{}, err
	}
	return g.signIn(ctx, id, func(r *record) error {
		used := r.passkey(parsed.RawID, site)
		if used == nil {
			return errUnknownPasskey
		}
		used.UsedAt = g.Now()
		return nil
	})
}

// checkProof returns the guest whose passkey signed a challenge of ours. It writes nothing.
func (g Guests) checkProof(ctx context.Context, site Site, proof protocol.PasskeyProof) (id string, parsed *wire.ParsedCredentialAssertionData, err error) {
	var raw wire.CredentialAssertionResponse
	signed := &raw.AssertionResponse
	if !decode(&raw.RawID, proof.Credential) || !decode(&signed.ClientDataJSON, proof.ClientData) || !decode(&signed.UserHandle, proof.User) ||
		!decode(&signed.AuthenticatorData, proof.AuthenticatorData) || !decode(&signed.Signature, proof.Signature) {
		return "", nil, errBadPasskey
	}
	raw.ID, raw.Type = raw.RawID.String(), string(wire.PublicKeyCredentialType)
	if parsed, err = raw.Parse(); err != nil {
		return "", nil, errBadPasskey
	}
	challenge := parsed.Response.CollectedClientData.Challenge
	if err := g.checkChallenge(ctx, challenge, site, ""); err != nil {
		return "", nil, err
	}
	if id = string(signed.UserHandle); !isID(id) {
		return "", nil, errUnknownPasskey
	}
	r, _, err := g.read(ctx, id)
	if err != nil && !errors.Is(err, ErrUnknown) {
		return "", nil, err
	}
	known := r.passkey(raw.RawID, site)
	if known == nil {
		return "", nil, errUnknownPasskey
	}
	// No rule here depends on the backup flags or the counter, and synced passkeys keep neither steady.
	flags := webauthn.NewCredentialFlags(parsed.Response.AuthenticatorData.Flags)
	owner := holder{id, []webauthn.Credential{{ID: known.Credential, PublicKey: known.PublicKey, Flags: flags}}}
	if _, err := site.party.ValidateLogin(owner, webauthn.SessionData{Challenge: challenge, UserID: []byte(id)}, parsed); err != nil {
		return "", nil, errBadPasskey
	}
	return id, parsed, nil
}

func decode(into *wire.URLEncodedBase64, text string) bool {
	var err error
	*into, err = base64.RawURLEncoding.DecodeString(text)
	return err == nil
}

// holder is a guest as the WebAuthn library sees one. It needs no name to check an answer.
type holder struct {
	id          string
	credentials []webauthn.Credential
}

func (h holder) WebAuthnID() []byte                         { return []byte(h.id) }
func (h holder) WebAuthnName() string                       { return "" }
func (h holder) WebAuthnDisplayName() string                { return "" }
func (h holder) WebAuthnCredentials() []webauthn.Credential { return h.credentials }
