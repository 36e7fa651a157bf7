package player_test

import (
	"crypto/rand"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/player/passkeytest"
	"fortyrace/server/protocol"
)

const origin = "https://cards.example"

func register(t *testing.T, g player.Guests, id string, key *passkeytest.Passkey) error {
	site := got(player.SiteAt(key.Origin))(t)
	asked, err := g.NewPasskeyChallenge(t.Context(), id, site)
	if err != nil {
		return err
	}
	return g.AddPasskey(t.Context(), id, site, key.Create(asked))
}

func TestPasskeysNeedASecureHostName(t *testing.T) {
	for origin, allowed := range map[string]bool{
		"https://cards.example": true, "https://Cards.Example:8443": true, "http://localhost:4048": true, "http://cards.localhost": true,
		"http://cards.example": false, "http://127.0.0.1:4048": false, "https://192.168.1.9": false, "https://[::1]:4048": false, "null": false, "": false,
	} {
		if _, err := player.SiteAt(origin); (err == nil) != allowed {
			t.Errorf("%q gave %v", origin, err)
		}
	}
}

func TestAPasskeysChallengeSignsOneDeviceInOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, g player.Guests, create func(string) protocol.Guest) {
		ann, key, site := create("Ann"), passkeytest.New(origin), got(player.SiteAt(origin))(t)
		succeeds(t, register(t, g, ann.ID, key))
		before := len(stored(t, g, ""))
		asked := got(g.SignInChallenge(t.Context(), site))(t)
		if after := len(stored(t, g, "")); after != before {
			t.Errorf("asking for a challenge took the store from %d values to %d", before, after)
		}
		var (
			tries sync.WaitGroup
			wins  atomic.Int32
		)
		for range 6 {
			tries.Go(func() {
				if back, err := g.UsePasskey(t.Context(), site, key.Prove(asked), newTries()); err == nil && back.ID == ann.ID {
					wins.Add(1)
				}
			})
		}
		tries.Wait()
		// The last character of base64 has bits to spare, so the same bytes have another spelling.
		last := len(asked.Challenge) - 1
		asked.Challenge = asked.Challenge[:last] + string(asked.Challenge[last]+1)
		refused(g.UsePasskey(t.Context(), site, key.Prove(asked), newTries()))(t, protocol.BadRequest)
		if account := got(g.Account(t.Context(), ann.ID, ""))(t); wins.Load() != 1 || len(account.Devices) != 2 || account.Passkeys[0].UsedAt == 0 {
			t.Errorf("%d sign-ins succeeded, and the account is %+v", wins.Load(), account)
		}
	})
}

func TestOnlyAFreshAnswerFromAKeptPasskeyAtItsOwnSiteSignsIn(t *testing.T) {
	g, advance := onOwnTime(t)
	ctx, key := t.Context(), passkeytest.New(origin)
	ann, ben := got(g.Create(ctx, "Ann"))(t), got(g.Create(ctx, "Ben"))(t)
	site, elsewhere := got(player.SiteAt(origin))(t), got(player.SiteAt("https://other.example"))(t)
	succeeds(t, register(t, g, ann.ID, key))
	fresh := func() protocol.PasskeyChallenge { return got(g.SignInChallenge(ctx, site))(t) }
	try := func(proof protocol.PasskeyProof) (protocol.Guest, error) {
		return g.UsePasskey(ctx, site, proof, newTries())
	}

	forAnn, forBen := got(g.NewPasskeyChallenge(ctx, ann.ID, site))(t), got(g.NewPasskeyChallenge(ctx, ben.ID, site))(t)
	refused(try(key.Prove(forAnn)))(t, protocol.BadRequest)
	refused(0, g.AddPasskey(ctx, ann.ID, site, passkeytest.New(origin).Create(forBen)))(t, protocol.BadRequest)
	refused(0, g.AddPasskey(ctx, ann.ID, site, protocol.NewPasskey{Credential: "AAAA", ClientData: "e30", Attestation: "oA"}))(t, protocol.BadRequest)
	refused(try(protocol.PasskeyProof{}))(t, protocol.BadRequest)
	refused(try(protocol.PasskeyProof{Credential: "not base64"}))(t, protocol.BadRequest)

	otherKey, otherUser, otherPage := passkeytest.New(origin), *key, *key
	otherKey.Credential, otherKey.User, otherUser.User, otherPage.Origin = key.Credential, key.User, forBen.User, "https://other.example"
	refused(try(otherKey.Prove(fresh())))(t, protocol.BadRequest)
	refused(try(otherUser.Prove(fresh())))(t, protocol.NotFound)
	refused(try(otherPage.Prove(fresh())))(t, protocol.BadRequest)
	refused(g.UsePasskey(ctx, elsewhere, otherPage.Prove(got(g.SignInChallenge(ctx, elsewhere))(t)), newTries()))(t, protocol.NotFound)

	stale := fresh()
	advance(11 * time.Minute)
	refused(try(key.Prove(stale)))(t, protocol.BadRequest)

	crowded := newTries()
	for range wrongTries {
		refused(g.UsePasskey(ctx, site, otherKey.Prove(fresh()), crowded))(t, protocol.BadRequest)
	}
	refused(g.UsePasskey(ctx, site, otherKey.Prove(fresh()), crowded))(t, protocol.RateLimited)
	got(g.UsePasskey(ctx, site, key.Prove(fresh()), crowded))(t)

	succeeds(t, g.RemovePasskey(ctx, ann.ID, got(g.Account(ctx, ann.ID, ""))(t).Passkeys[0].ID))
	refused(try(key.Prove(fresh())))(t, protocol.NotFound)
}

func TestAGuestsPasskeysAreBoundedInNumberAndSize(t *testing.T) {
	g, _ := onOwnTime(t)
	for repeats, fit := range map[int]int{1: 10, 39: 3} {
		id, added := got(g.Create(t.Context(), ""))(t).ID, -1
		var err error
		for ; err == nil && added <= fit; added++ {
			key := passkeytest.New(origin)
			key.Credential = []byte(strings.Repeat(rand.Text(), repeats))
			err = register(t, g, id, key)
		}
		if refused(0, err)(t, protocol.RoomFull); added != fit {
			t.Errorf("%d passkeys with ids of %d bytes fit, want %d", added, 26*repeats, fit)
		}
	}
}
