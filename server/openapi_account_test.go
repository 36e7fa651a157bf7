package server

import (
	"net/http"

	"fortyrace/server/internal/player/passkeytest"
	"fortyrace/server/protocol"
)

// pageAt sends requests as a page at an origin would, through a proxy that passes the Host header on.
type pageAt struct {
	host string
	next http.RoundTripper
}

func (p pageAt) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Host = p.host
	r.Header.Set("Origin", "https://"+p.host)
	return p.next.RoundTrip(r)
}

// account adds each way of signing in, uses it, and removes it.
func (r tour) account(ada visitor) {
	anyone, key := r.anyone(), passkeytest.New("https://cards.example")
	anyone.HTTP = &http.Client{Transport: pageAt{"cards.example", r.description}}
	own := ada.at(r.node)
	own.HTTP = anyone.HTTP
	ask[protocol.Guest](r, anyone, "POST", "/api/recoveries", ask[protocol.Recovery](r, own, "POST", "/api/me/recovery", nil))
	ask[protocol.Account](r, own, "POST", "/api/me/passkeys", key.Create(ask[protocol.PasskeyChallenge](r, own, "POST", "/api/me/passkeys/challenges", nil)))
	ask[protocol.Guest](r, anyone, "POST", "/api/passkeys/sign-ins", key.Prove(ask[protocol.PasskeyChallenge](r, anyone, "POST", "/api/passkeys/challenges", nil)))
	account := ask[protocol.Account](r, own, "GET", "/api/me/account", nil)
	for _, path := range []string{"recovery", "passkeys/" + account.Passkeys[0].ID, "devices/" + account.Devices[1].ID, "devices"} {
		account = ask[protocol.Account](r, own, "DELETE", "/api/me/"+path, nil)
	}
	if account.RecoveryMadeAt != 0 || len(account.Passkeys) != 0 || len(account.Devices) != 1 {
		r.t.Errorf("after removing everything, the account is %+v", account)
	}
	r.get(anyone, "/me/account")
}
