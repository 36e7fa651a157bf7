// Package passkeytest is an authenticator and its browser, for tests.
package passkeytest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"fortyrace/server/protocol"
)

// The flags of authenticator data.
const (
	userPresent   = 0x01
	hasCredential = 0x40
)

// Passkey is one Ed25519 credential. Its fields may be changed between uses.
type Passkey struct {
	Origin     string
	Credential []byte
	User       string
	Key        ed25519.PrivateKey
}

// New returns a passkey that a page at an origin is yet to register.
func New(origin string) *Passkey {
	_, key, _ := ed25519.GenerateKey(nil) // It never fails.
	return &Passkey{Origin: origin, Credential: []byte(rand.Text()), Key: key}
}

var encode = base64.RawURLEncoding.EncodeToString

func (p *Passkey) data(kind string, asked protocol.PasskeyChallenge, flags byte) (client, authenticator []byte) {
	client, _ = json.Marshal(map[string]string{"type": kind, "challenge": asked.Challenge, "origin": p.Origin}) // Strings always can be.
	site := sha256.Sum256([]byte(asked.Site))
	return client, append(site[:], flags, 0, 0, 0, 0)
}

// Create answers a challenge for a new passkey, with no attestation.
func (p *Passkey) Create(asked protocol.PasskeyChallenge) protocol.NewPasskey {
	p.User = asked.User
	client, data := p.data("webauthn.create", asked, userPresent|hasCredential)
	// The COSE key's type is OKP, its algorithm EdDSA, and its curve Ed25519. These plain values always can be marshalled.
	public, _ := cbor.Marshal(map[int]any{1: 1, 3: -8, -1: 6, -2: []byte(p.Key.Public().(ed25519.PublicKey))})
	data = slices.Concat(data, make([]byte, 16), binary.BigEndian.AppendUint16(nil, uint16(len(p.Credential))), p.Credential, public)
	attestation, _ := cbor.Marshal(map[string]any{"fmt": "none", "attStmt": map[string]any{}, "authData": data})
	return protocol.NewPasskey{Credential: encode(p.Credential), ClientData: encode(client), Attestation: encode(attestation)}
}

// Prove answers a challenge for signing in.
func (p *Passkey) Prove(asked protocol.PasskeyChallenge) protocol.PasskeyProof {
	client, data := p.data("webauthn.get", asked, userPresent)
	hashed := sha256.Sum256(client)
	return protocol.PasskeyProof{
		Credential: encode(p.Credential), ClientData: encode(client), AuthenticatorData: encode(data),
		Signature: encode(ed25519.Sign(p.Key, slices.Concat(data, hashed[:]))), User: p.User,
	}
}
