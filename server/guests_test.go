package server

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

func TestATransferSignsOneMoreDeviceInOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann := n.guest("Ann")
		transfer := call[protocol.Transfer](ann, http.MethodPost, "/api/me/transfers", nil)

		var (
			tries sync.WaitGroup
			wins  atomic.Int32
			phone = n.anyone()
		)
		for range 8 {
			tries.Go(func() {
				var guest protocol.Guest
				if n.anyone().Call(t.Context(), http.MethodPost, "/api/transfers", transfer, &guest) == nil && wins.Add(1) == 1 {
					phone.Guest = guest
				}
			})
		}
		tries.Wait()
		if wins.Load() != 1 || phone.Guest.Token == ann.Guest.Token {
			t.Fatalf("%d devices were signed in, one as %+v", wins.Load(), phone.Guest)
		}
		call[protocol.Guest](phone, http.MethodPatch, "/api/me", protocol.Naming{Name: "Annie"})
		if me := call[protocol.Guest](ann, http.MethodGet, "/api/me", nil); me != (protocol.Guest{ID: phone.Guest.ID, Name: "Annie"}) {
			t.Errorf("the first device is %+v", me)
		}

		_, secret, _ := strings.Cut(ann.Guest.Token, ".")
		values := 0
		err := n.store.Scan(t.Context(), store.KindValue, "", func(item store.Item) error {
			values++
			stored := item.Name + string(must(n.store.Get(t.Context(), item.Name))(t))
			if strings.Contains(stored, secret) || strings.Contains(stored, transfer.Code) {
				t.Errorf("the store holds a secret in %s", stored)
			}
			return nil
		})
		if err != nil || values < 2 {
			t.Errorf("looked at %d values: %v", values, err)
		}
	})
}
