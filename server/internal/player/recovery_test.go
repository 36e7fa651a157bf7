package player_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/player/passkeytest"
	"fortyrace/server/internal/ratelimit"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

const wrongTries = 5

func newTries() player.Tries {
	return player.Tries{Address: "school", Wrong: ratelimit.New(wrongTries, time.Hour, "Wrong."), Right: ratelimit.New(100, time.Hour, "Right.")}
}

// got is used as got(f())(t).
func got[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func succeeds(t *testing.T, err error) {
	t.Helper()
	got(0, err)(t)
}

// refused is used as refused(f())(t, code).
func refused[T any](_ T, err error) func(*testing.T, protocol.Code) {
	return func(t *testing.T, code protocol.Code) {
		t.Helper()
		if refusal, _ := errors.AsType[protocol.Error](err); refusal.Code != code {
			t.Errorf("got %v (%q), want the refusal %s", err, refusal.Code, code)
		}
	}
}

// stored returns the values under a prefix, by key, and how long each is kept.
func stored(t *testing.T, g player.Guests, prefix string) map[store.Item]string {
	values := map[store.Item]string{}
	succeeds(t, g.Store.(store.Store).Scan(t.Context(), store.KindValue, prefix, func(item store.Item) error {
		values[item] = ""
		return nil
	}))
	for item := range values {
		values[item] = string(got(g.Store.Get(t.Context(), item.Name))(t))
	}
	return values
}

func TestARecoveryCodeIsReadAsPeopleTypeIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, g player.Guests, create func(string) protocol.Guest) {
		ann, code := create("Ann"), ""
		for !strings.Contains(code, "0") || !strings.Contains(code, "1") || !strings.Contains(code, "V") || !strings.Contains(code, "A") {
			code = got(g.NewRecovery(t.Context(), ann.ID))(t).Code
		}
		swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(code) }
		for _, typed := range []string{
			code, strings.ToLower(code), swap("-", ""), "\t“" + swap("-", " ") + "”.\r\n", swap("-", "\u00a0–\u200b"), swap("-", "−"), swap("-", "ー"), swap("-", "_"),
			swap("0", "o", "1", "l", "V", "u"), swap("0", "O", "1", "I"), swap("0", "о", "A", "а"), swap("0", "０", "A", "Ａ", "-", "－"),
		} {
			back, err := g.Recover(t.Context(), typed, newTries())
			if err != nil || back.ID != ann.ID || back.Name != "Ann" || got(g.Identify(t.Context(), back.Token))(t).ID != ann.ID {
				t.Errorf("%q gave %+v, %v", typed, back, err)
			}
		}
		refused(g.Recover(t.Context(), " - ", newTries()))(t, protocol.BadRequest)
		if _, err := g.Recover(t.Context(), code[1:], newTries()); err == nil || !strings.Contains(err.Error(), "that has 29") {
			t.Errorf("a code that is one short gave %v", err)
		}
		refused(g.Recover(t.Context(), strings.Repeat("é世", 15), newTries()))(t, protocol.NotFound)
	})
}

func TestOnlyTheLatestRecoveryCodeWorksAndNoneIsStored(t *testing.T) {
	onEachStore(t, func(t *testing.T, g player.Guests, create func(string) protocol.Guest) {
		ann := create("Ann")
		old, code := got(g.NewRecovery(t.Context(), ann.ID))(t).Code, got(g.NewRecovery(t.Context(), ann.ID))(t).Code
		refused(g.Recover(t.Context(), old, newTries()))(t, protocol.NotFound)
		got(g.Recover(t.Context(), code, newTries()))(t)
		values := stored(t, g, "")
		if len(values) != 2 {
			t.Errorf("the store holds %v, want a guest and one code", values)
		}
		for item, value := range values {
			if plain := strings.ReplaceAll(code, "-", ""); strings.Contains(item.Name+value, plain[:10]) || strings.Contains(item.Name+value, plain[10:]) {
				t.Errorf("%s holds the code: %s", item.Name, value)
			}
		}
		succeeds(t, g.RemoveRecovery(t.Context(), ann.ID))
		refused(g.Recover(t.Context(), code, newTries()))(t, protocol.NotFound)
		if left := stored(t, g, "recovery/"); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	})
}

func TestWrongRecoveryCodesAreLimitedAndLockNobodyElseOut(t *testing.T) {
	onEachStore(t, func(t *testing.T, g player.Guests, create func(string) protocol.Guest) {
		anns, bens, tries := got(g.NewRecovery(t.Context(), create("Ann").ID))(t).Code, got(g.NewRecovery(t.Context(), create("Ben").ID))(t).Code, newTries()
		for _, wrong := range []string{strings.Repeat("7", 30), anns[:12] + bens[12:]} {
			got(g.Recover(t.Context(), anns, tries))(t)
			for range wrongTries {
				refused(g.Recover(t.Context(), wrong, tries))(t, protocol.NotFound)
			}
			refused(g.Recover(t.Context(), wrong, tries))(t, protocol.RateLimited)
		}
		// Past the limit, a guess at Ann's code learns nothing, even if it is right.
		refused(g.Recover(t.Context(), anns, tries))(t, protocol.RateLimited)
		got(g.Recover(t.Context(), bens, tries))(t)
		tries.Address = "home"
		got(g.Recover(t.Context(), anns, tries))(t)
	})
}

func TestAGuestExpiresOnlyWithNeitherACodeNorAPasskey(t *testing.T) {
	onEachStore(t, func(t *testing.T, g player.Guests, create func(string) protocol.Guest) {
		ctx, ann := t.Context(), create("Ann")
		wantKept := func(forGood bool) {
			t.Helper()
			got(g.Rename(ctx, ann.ID, player.SuggestName()))(t)
			for item := range stored(t, g, "player/") {
				if forGood && item.Keep != 0 || !forGood && item.Keep < player.Keep-time.Hour {
					t.Errorf("the guest is kept for %v", item.Keep)
				}
			}
		}
		wantKept(false)
		got(g.NewRecovery(ctx, ann.ID))(t)
		wantKept(true)
		succeeds(t, register(t, g, ann.ID, passkeytest.New(origin)))
		succeeds(t, g.RemoveRecovery(ctx, ann.ID))
		wantKept(true)
		succeeds(t, g.RemovePasskey(ctx, ann.ID, got(g.Account(ctx, ann.ID, ""))(t).Passkeys[0].ID))
		wantKept(false)
	})
}

// onOwnTime is a register on the embedded store, with a clock that moves only when it is told to.
func onOwnTime(t *testing.T) (g player.Guests, advance func(time.Duration)) {
	now := time.Now().UnixMilli()
	return player.Guests{Store: storetest.Bolt(t)(), Now: func() int64 { return now }}, func(d time.Duration) { now += d.Milliseconds() }
}

func onEachStore(t *testing.T, test func(t *testing.T, g player.Guests, create func(name string) protocol.Guest)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		g := player.Guests{Store: open(), Now: func() int64 { return time.Now().UnixMilli() }}
		test(t, g, func(name string) protocol.Guest { return got(g.Create(t.Context(), name))(t) })
	})
}
