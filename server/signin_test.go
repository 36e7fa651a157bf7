package server

import (
	"bytes"
	"encoding/json"
	"net/http"
	"testing"

	"fortyrace/server/client"
	"fortyrace/server/internal/player/passkeytest"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const passkeyHost = "cards.example"

// onHTTPS is the same visitor, on a page at a domain name.
func (v visitor) onHTTPS() visitor {
	return visitor{&client.Client{URL: v.URL, Guest: v.Guest, HTTP: &http.Client{Transport: pageAt{passkeyHost, http.DefaultTransport}}}, v.t}
}

func (v visitor) addPasskey() *passkeytest.Passkey {
	v.t.Helper()
	key, page := passkeytest.New("https://"+passkeyHost), v.onHTTPS()
	call[protocol.Account](page, "POST", "/api/me/passkeys", key.Create(call[protocol.PasskeyChallenge](page, "POST", "/api/me/passkeys/challenges", nil)))
	return key
}

func (n *node) recover(code protocol.Recovery) visitor {
	n.t.Helper()
	v := n.anyone()
	v.Guest = call[protocol.Guest](v, "POST", "/api/recoveries", code)
	return v
}

func TestSigningADeviceOutClosesItsSocketsOnEveryServer(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(2)
		first, last := nodes[0], nodes[len(nodes)-1]
		laptop := first.guest("Ann")
		phone := last.recover(call[protocol.Recovery](laptop, "POST", "/api/me/recovery", nil))
		room, other := laptop.create(protocol.Choices{}), laptop.create(protocol.Choices{})
		kept, closing := laptop.join(other.Code), []*tab{phone.join(room.Code), phone.at(first).watch(room.Code)}

		devices := call[protocol.Account](laptop, "GET", "/api/me/account", nil).Devices
		if len(devices) != 2 || !devices[0].Current || devices[1].Current {
			t.Fatalf("the devices are %+v", devices)
		}
		call[protocol.Account](first.guest("Ben"), "DELETE", "/api/me/devices/"+devices[1].ID, nil)
		call[protocol.Guest](phone, "GET", "/api/me", nil)

		call[protocol.Account](laptop, "DELETE", "/api/me/devices/"+devices[1].ID, nil)
		for _, tab := range closing {
			wantRefusal(t, await[protocol.Error](tab), protocol.Unauthorized)
			for tab.next() != nil {
			}
			if code := client.CloseCode(tab.ended); code != protocol.CloseRefused {
				t.Errorf("the socket closed with %d", code)
			}
		}
		_, err := phone.Dial(t.Context(), room.Code)
		wantRefusal(t, err, protocol.Unauthorized)
		kept.send(protocol.Ping{})
		await[protocol.Pong](kept)
	})
}

func TestASignedOutBrowserIsToldSoUntilItIsSomeoneAgain(t *testing.T) {
	t.Parallel()
	n, b := embedded(t).start(), newBrowser(t)
	signedOut := func() bool {
		response, err := b.at(n).HTTP.Get(n.Local + "/api/me")
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		var failure protocol.Failure
		return json.NewDecoder(response.Body).Decode(&failure) == nil && failure.SignedOut
	}
	b.register(n, "Ann")
	phone := n.recover(call[protocol.Recovery](b.at(n), "POST", "/api/me/recovery", nil))
	call[protocol.Account](phone, "DELETE", "/api/me/devices", nil)
	for _, visit := range []string{"first", "second"} {
		if !signedOut() {
			t.Errorf("on its %s visit, the browser isn't told that it was signed out", visit)
		}
	}
	b.register(n, "Ben")
	if b.is(n, "Ben"); len(b.jar.Cookies(loopback)) != 2 {
		t.Errorf("the browser is left with %v", b.jar.Cookies(loopback))
	}
	call[protocol.Account](b.at(n), "DELETE", "/api/me/devices/"+call[protocol.Account](b.at(n), "GET", "/api/me/account", nil).Devices[0].ID, nil)
	if cookies := b.jar.Cookies(loopback); len(cookies) > 0 || signedOut() {
		t.Errorf("having signed itself out, the browser is no newcomer, and has %v", cookies)
	}
}

func TestAPasskeysChallengeIsAnsweredAtAnyServerOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(2)
		first, last := nodes[0], nodes[len(nodes)-1]
		ann := first.guest("Ann")
		wantRefusal(t, ann.Call(t.Context(), "POST", "/api/me/passkeys/challenges", nil, nil), protocol.Forbidden)
		proof := ann.addPasskey().Prove(call[protocol.PasskeyChallenge](first.anyone().onHTTPS(), "POST", "/api/passkeys/challenges", nil))
		if back := call[protocol.Guest](last.anyone().onHTTPS(), "POST", "/api/passkeys/sign-ins", proof); back.ID != ann.Guest.ID {
			t.Errorf("signed in as %+v", back)
		}
		wantRefusal(t, first.anyone().onHTTPS().Call(t.Context(), "POST", "/api/passkeys/sign-ins", proof, nil), protocol.BadRequest)
	})
}

func TestARecoveryCodeAndAPasskeySurviveABackup(t *testing.T) {
	t.Parallel()
	serve := func(config Config) *node {
		return (&site{t: t, open: func() store.Store { return must(openStore(t.Context(), config.withDefaults()))(t) }}).start()
	}
	from, to := Config{DataDir: t.TempDir()}, Config{DataDir: t.TempDir()}
	old := serve(from)
	ann := old.guest("Ann")
	code, key := call[protocol.Recovery](ann, "POST", "/api/me/recovery", nil), ann.addPasskey()
	old.stop()
	var file bytes.Buffer
	must(Export(t.Context(), from, &file))(t)
	must(Import(t.Context(), to, bytes.NewReader(file.Bytes()), false))(t)

	n := serve(to)
	page := n.anyone().onHTTPS()
	byPasskey := call[protocol.Guest](page, "POST", "/api/passkeys/sign-ins", key.Prove(call[protocol.PasskeyChallenge](page, "POST", "/api/passkeys/challenges", nil)))
	if byCode := n.recover(code).Guest; byCode.ID != ann.Guest.ID || byPasskey.ID != ann.Guest.ID {
		t.Errorf("signed in as %+v and %+v", byCode, byPasskey)
	}
}
