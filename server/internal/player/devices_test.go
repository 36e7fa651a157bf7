package player_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

const iPhone = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"

func TestADeviceIsDescribedInPlainWords(t *testing.T) {
	g, _ := onOwnTime(t)
	for label, agent := range map[string]string{
		"Safari on iPhone":    iPhone,
		"Chrome on iPad":      "Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/126.0 Mobile/15E148 Safari/604.1",
		"Chrome on Android":   "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Mobile Safari/537.36",
		"Edge on Windows":     "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Safari/537.36 Edg/126.0.0.0",
		"Firefox on Mac":      "Mozilla/5.0 (Macintosh; Intel Mac OS X 10.15; rv:115.0) Gecko/20100101 Firefox/115.0",
		"A browser on iPhone": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148",
		"A program":           "<b>curl</b>/8.5",
		"":                    "",
	} {
		if device := got(g.Account(t.Context(), got(g.From(agent).Create(t.Context(), ""))(t).ID, ""))(t).Devices[0]; device.Label != label {
			t.Errorf("%s is called %q, want %q", agent, device.Label, label)
		}
	}
}

func TestDevicesOfTheFirstReleaseAreListedAndTheirUseIsWrittenHourly(t *testing.T) {
	g, advance := onOwnTime(t)
	ctx, id := t.Context(), uuid.NewString()
	phone, laptop := id+".PHONE", id+".LAPTOP"
	released := fmt.Appendf(nil, `{"name":"Ann","tokens":["%x","%x"],"savedAt":%d}`, sha256.Sum256([]byte(phone)), sha256.Sum256([]byte(laptop)), g.Now())
	succeeds(t, g.Store.Put(ctx, "player/"+id, released, player.Keep))
	want := []protocol.Device{{ID: player.DeviceOf(phone), Label: "Safari on iPhone", Current: true}, {ID: player.DeviceOf(laptop)}}
	for _, step := range []struct {
		after  time.Duration
		writes bool
	}{{0, true}, {time.Minute, false}, {58 * time.Minute, false}, {2 * time.Minute, true}} {
		if advance(step.after); step.writes {
			want[0].UsedAt = g.Now()
		}
		before := slices.Collect(maps.Values(stored(t, g, "")))
		got(g.From(iPhone).Identify(ctx, phone))(t)
		wrote := !slices.Equal(before, slices.Collect(maps.Values(stored(t, g, ""))))
		if devices := got(g.Account(ctx, id, want[0].ID))(t).Devices; !slices.Equal(devices, want) || wrote != step.writes {
			t.Errorf("after %v more, wrote is %v and the devices are %+v, want %+v", step.after, wrote, devices, want)
		}
	}
	succeeds(t, g.SignOut(ctx, id, func(device string) bool { return device == want[1].ID }))
	if _, err := g.Identify(ctx, laptop); !errors.Is(err, player.ErrSignedOut) || !errors.Is(err, player.ErrUnknown) {
		t.Errorf("the signed-out token gave %v", err)
	}
	got(g.Identify(ctx, phone))(t)
}

func TestOneDeviceTooManySignsOutTheOneThatIsUsedLeast(t *testing.T) {
	g, advance := onOwnTime(t)
	ctx, phone := t.Context(), got(g.Create(t.Context(), "Ann"))(t)
	code := got(g.NewRecovery(ctx, phone.ID))(t).Code
	var once []protocol.Guest
	for range 20 {
		advance(2 * time.Hour)
		got(g.Identify(ctx, phone.Token))(t)
		once = append(once, got(g.Recover(ctx, code, newTries()))(t))
	}
	refused(g.Identify(ctx, once[0].Token))(t, protocol.Unauthorized)
	got(g.Identify(ctx, once[1].Token))(t)
	got(g.Identify(ctx, phone.Token))(t)
}

func TestEveryServerIsToldOfASignOut(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		st := open()
		g := player.Guests{Store: st, Now: func() int64 { return time.Now().UnixMilli() }, SignOuts: player.NewSignOuts(st)}
		servers := []*player.SignOuts{g.SignOuts}
		if strings.HasSuffix(t.Name(), "/redis") {
			servers = append(servers, player.NewSignOuts(open()))
			succeeds(t, servers[1].Listen(t.Context()))
		}
		ann, ben := got(g.Create(t.Context(), "Ann"))(t), got(g.Create(t.Context(), "Ben"))(t)
		got(g.Rename(t.Context(), ben.ID, "Benny"))(t)
		succeeds(t, g.SignOut(t.Context(), ann.ID, func(string) bool { return true }))
		for i, server := range servers {
			select {
			case <-server.Ready():
			case <-time.After(30 * time.Second):
			}
			if told := server.Take(); !slices.Equal(told, []string{ann.ID}) {
				t.Errorf("server %d was told of %v, want only Ann", i, told)
			}
		}
	})
}
