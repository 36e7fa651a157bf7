package protocol

// Account is the caller's ways of signing in, and where they are signed in: GET /api/me/account.
type Account struct {
	// RecoveryMadeAt is absent if they have no recovery code.
	RecoveryMadeAt int64     `json:"recoveryMadeAt,omitempty"`
	Passkeys       []Passkey `json:"passkeys"`
	// Devices has the caller's own first, and then the others from the latest used.
	Devices []Device `json:"devices"`
}

// Device is a browser or a program that holds one of a guest's tokens.
type Device struct {
	ID string `json:"id"`
	// Label is like "Safari on iPhone". It is absent if the device didn't say what it is.
	Label string `json:"label,omitempty"`
	// SignedInAt and UsedAt are absent if they were before such times were kept. UsedAt may be an hour behind.
	SignedInAt int64 `json:"signedInAt,omitempty"`
	UsedAt     int64 `json:"usedAt,omitempty"`
	// Current marks the caller's own.
	Current bool `json:"current,omitempty"`
}

// Recovery is a code that signs a guest in for as long as it isn't replaced. POST /api/me/recovery
// issues it, and POST /api/recoveries takes it and returns the Guest.
type Recovery struct {
	Code string `json:"code"`
}

// Passkey is one of a guest's WebAuthn credentials.
type Passkey struct {
	ID string `json:"id"`
	// Label is that of the device on which it was made.
	Label string `json:"label,omitempty"`
	// Site is the host name at which it works.
	Site   string `json:"site"`
	MadeAt int64  `json:"madeAt"`
	UsedAt int64  `json:"usedAt,omitempty"`
}

// PasskeyChallenge is what an authenticator is to sign, once: POST /api/passkeys/challenges for signing in, and
// POST /api/me/passkeys/challenges for a new passkey. Bytes here and in the answers are in base64url.
type PasskeyChallenge struct {
	Challenge string `json:"challenge"`
	// Site is the relying party's id.
	Site      string `json:"site"`
	TimeoutMs int64  `json:"timeoutMs"`
	// The rest is only for a new passkey: the user's handle, the COSE algorithms, and the credentials that they have already.
	User       string   `json:"user,omitempty"`
	Algorithms []int    `json:"algorithms,omitempty"`
	Exclude    []string `json:"exclude,omitempty"`
}

// NewPasskey is the body of POST /api/me/passkeys: what navigator.credentials.create gave.
type NewPasskey struct {
	Credential  string `json:"credential"`
	ClientData  string `json:"clientData"`
	Attestation string `json:"attestation"`
}

// PasskeyProof is the body of POST /api/passkeys/sign-ins: what navigator.credentials.get gave.
type PasskeyProof struct {
	Credential        string `json:"credential"`
	ClientData        string `json:"clientData"`
	AuthenticatorData string `json:"authenticatorData"`
	Signature         string `json:"signature"`
	User              string `json:"user"`
}
