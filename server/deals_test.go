package server

import (
	"net/http"
	"strings"
	"testing"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

func TestARoomWithNoProvenDealAtHandGetsAnOrdinaryOneAndSaysSo(t *testing.T) {
	t.Parallel()
	ann := embedded(t).start().guest("Ann")
	b := ann.join(ann.create(protocol.Choices{}).Code)
	startRace(b)
	if room := b.phase(protocol.Racing); !room.Settings.Proven || room.Proven == nil || *room.Proven {
		t.Errorf("the room is %+v", room)
	}
}

func TestServersSearchDifferentSeedsByDefault(t *testing.T) {
	one, other := Config{}.withDefaults(), Config{}.withDefaults()
	if seed := one.searchSeed(); seed == other.searchSeed() {
		t.Errorf("both begin with %v", seed)
	}
}

func TestAProvenDealComesFromThePoolAndItsWinCanBeShown(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	s.setClock("2028-02-28 12:00:00")
	// With the daily deals in place, the search is the pool's alone.
	st := s.open()
	for _, v := range engine.DailyVariants() {
		for _, date := range []string{"2028-02-28", "2028-02-29"} {
			must(st.Swap(t.Context(), "daily/"+date+"/"+v.ID+"/deal", nil, []byte("{}"), 0))(t)
		}
	}
	n := s.start(func(c *Config) { c.DealPool, c.AdminAddr = 1, "127.0.0.1:0" })
	ann := n.guest("Ann")
	var b *tab
	eventually(t, "a race has a proven deal", func() bool {
		b = ann.join(ann.create(protocol.Choices{Rules: new(smallRules(t))}).Code)
		startRace(b)
		return *b.phase(protocol.Racing).Proven
	})
	if b.room.Seed != "" || b.room.Commitment == "" || b.room.Difficulty == "" {
		t.Errorf("the room is %+v", b.room)
	}
	wantWin(t, b.giveUp(), ann.advice("/api/rooms/%s/races/1/solution", b.room.Code).Moves)

	scraper := n.anyone()
	scraper.URL = n.Admin
	if text := string(call[[]byte](scraper, http.MethodGet, "/metrics", nil)); !strings.Contains(text, `fortyrace_deal_pool{variant="custom"}`) {
		t.Errorf("the pool is missing from the metrics:\n%s", text)
	}
}
