package socket

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
)

// flakyValues fails to read lists, on demand.
type flakyValues struct {
	store.Values
	failing atomic.Bool
}

func (f *flakyValues) GetAll(ctx context.Context, keys []string) ([][]byte, error) {
	if f.failing.Load() {
		return nil, errors.New("no answer")
	}
	return f.Values.GetAll(ctx, keys)
}

func TestASignedOutSocketClosesEvenIfNoNoteComes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		values := &flakyValues{Values: storetest.Bolt(t)()}
		guests, limits := player.Guests{Store: values, Now: func() int64 { return time.Now().UnixMilli() }}, roomyLimits
		limits.StallSeconds = 3600
		srv := NewServer(Config{Poller: NewPoller(true), Metrics: metrics.New(), Limits: limits, Guests: guests})
		defer srv.Close()
		open := func() (id string, heard chan []byte) {
			guest, err := guests.Create(t.Context(), "")
			if err != nil {
				t.Fatal(err)
			}
			peer, heard := openPipeOf(t, &socket{server: srv, guest: guest.ID, device: player.DeviceOf(guest.Token)}), make(chan []byte, 1)
			go func() {
				all, _ := io.ReadAll(peer)
				heard <- all
			}()
			return guest.ID, heard
		}
		ann, anns := open()
		_, bens := open()
		if err := guests.SignOut(t.Context(), ann, func(string) bool { return true }); err != nil {
			t.Fatal(err)
		}
		values.failing.Store(true)
		if time.Sleep(2*sessionRound - time.Second); len(anns)+len(bens) > 0 {
			t.Fatal("a socket was closed while the store couldn't say whose it is")
		}
		values.failing.Store(false)
		if time.Sleep(sessionRound); len(anns) == 0 || len(bens) > 0 {
			t.Fatalf("%d of Ann's sockets and %d of Ben's have closed", len(anns), len(bens))
		}
		if heard := <-anns; !bytes.Contains(heard, []byte(player.SignedOut.Message)) {
			t.Errorf("the socket was sent %q", heard)
		}
	})
}
