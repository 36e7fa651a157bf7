package archive

import (
	"encoding/base64"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

func gamesOf(t *testing.T, a Archive, player, before string, limit int) protocol.Games {
	t.Helper()
	page, err := a.Games(t.Context(), player, before, limit)
	check(t, err)
	return page
}

func statisticsOf(t *testing.T, a Archive, player string) []protocol.VariantStatistics {
	t.Helper()
	stats, err := a.Statistics(t.Context(), player)
	check(t, err)
	return stats.Variants
}

func TestPagesOfAnySizeListEachGameOnceNewestFirstThoughManyEndedTogether(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		const count = 12
		for i := range count {
			r := raceOf(fmt.Sprint("W", i), racer("ann", i, 100))
			r.EndedAt += int64(i % 3 * 255) // Four to an instant, and across a byte of the stored time.
			put(t, a, r, 0)
		}
		all := gamesOf(t, a, "ann", "", 100)
		if len(all.Games) != count || all.Next != "" || !slices.IsSortedFunc(all.Games, func(a, b protocol.Game) int { return int(b.EndedAt - a.EndedAt) }) {
			t.Fatalf("the list is %+v", all)
		}
		for limit := 1; limit <= count; limit++ {
			page := gamesOf(t, a, "ann", "", limit)
			paged, pages := page.Games, 1
			for ; page.Next != "" && pages <= count; pages++ {
				page = gamesOf(t, a, "ann", page.Next, limit)
				paged = append(paged, page.Games...)
			}
			if !slices.Equal(paged, all.Games) || pages != (count+limit-1)/limit {
				t.Errorf("%d pages of %d give %+v", pages, limit, paged)
			}
		}

		first := gamesOf(t, a, "ann", "", 5)
		newer := raceOf("NEWER", racer("ann", 1, 1))
		newer.EndedAt += 9000
		put(t, a, newer, 0)
		if rest := gamesOf(t, a, "ann", first.Next, 100).Games; !slices.Equal(rest, all.Games[5:]) {
			t.Errorf("after a new game, the second page is %+v", rest)
		}
	})
}

func TestAPlayerWithNoGamesHasEmptyLists(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		recent, err := a.Recent(t.Context(), protocol.Guest{ID: "ann"}, day)
		check(t, err)
		// Nil would be sent as null.
		if got := fmt.Sprintf("%#v %#v %#v", gamesOf(t, a, "ann", "", 5).Games, recent.Races, statisticsOf(t, a, "ann")); got != "[]protocol.Game{} []protocol.RecentRace{} []protocol.VariantStatistics{}" {
			t.Error(got)
		}
	})
}

func TestACursorThatNoPageGaveIsRefused(t *testing.T) {
	t.Parallel()
	a, _ := expiringArchive(t, 0)
	entry := line{WatchCode: "A", Race: 1}.entry(noon)
	encode := func(entry string) string { return base64.RawURLEncoding.EncodeToString([]byte(entry)) }
	for _, before := range []string{"!", "abc", fmt.Sprint(noon), encode(entry[:timeSize]), encode(entry[:len(entry)-1]), encode(entry) + "*"} {
		_, err := a.Games(t.Context(), "ann", before, 5)
		if refusal, _ := errors.AsType[protocol.Error](err); refusal.Code != protocol.BadRequest {
			t.Errorf("%q gives %v", before, err)
		}
	}
}

func TestARaceIsListedOnceForEachPersonWhoRacedAndCountsForThoseWhoMoved(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		bot := racer("bot", 50, 10)
		bot.Bot = protocol.Easy
		r := raceOf("A", bot, racer("ann", 9, 100), result.Member{ID: "idle"})
		r.Members = append(r.Members, result.Member{ID: "watcher"})
		put(t, a, r, 0)
		put(t, a, r, 0)
		want := protocol.Game{Code: "A", Race: 1, Variant: r.Variant.ID, Kind: protocol.RaceGame, EndedAt: noon, Home: 9, ElapsedMs: 100, Place: 2, Players: 3}
		if got := gamesOf(t, a, "ann", "", 5).Games; !slices.Equal(got, []protocol.Game{want}) {
			t.Errorf("Ann has %+v", got)
		}
		for player, want := range map[string][2]int{"ann": {1, 1}, "idle": {1, 0}, "bot": {}, "watcher": {}} {
			if got := [2]int{len(gamesOf(t, a, player, "", 5).Games), len(statisticsOf(t, a, player))}; got != want {
				t.Errorf("%s has %v games and rows of statistics, want %v", player, got, want)
			}
		}
	})
}

func TestStatisticsHaveTheQuickestWinOrElseTheMostCardsAndLeaveOutPractice(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		usual, other := engine.Variants()[0], engine.Variants()[1]
		for i, g := range []struct {
			variant   engine.Variant
			kind      result.Kind
			home      int
			elapsedMs int64
		}{
			{usual, result.Solo, 104, 1_000_000}, {usual, result.Daily, 104, 999_999}, {usual, result.Race, 103, 5}, {usual, result.Practice, 104, 1},
			{other, result.Solo, 9, 1}, {other, result.Solo, 100, 900}, {other, result.Solo, 100, 900},
		} {
			r := raceOf(fmt.Sprint(i), racer("ann", g.home, g.elapsedMs))
			r.Variant, r.Kind = result.VariantOf(g.variant), g.kind
			put(t, a, r, 0)
		}
		want := []protocol.VariantStatistics{
			{Variant: usual.ID, VariantName: usual.Name, Played: 3, Won: 2, BestHome: 104, BestMs: 999_999},
			{Variant: other.ID, VariantName: other.Name, Played: 3, BestHome: 100},
		}
		if got := statisticsOf(t, a, "ann"); !slices.Equal(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestAnExpiredGameStaysListedAndCountedButIsNotRecent(t *testing.T) {
	t.Parallel()
	a, advance := expiringArchive(t, 3*day)
	put(t, a, raceOf("A", racer("ann", 104, 100)), 0)
	games, stats := gamesOf(t, a, "ann", "", 5).Games, statisticsOf(t, a, "ann")
	recent := func(within time.Duration) []protocol.RecentRace {
		list, err := a.Recent(t.Context(), protocol.Guest{ID: "ann", Name: "Anna"}, within)
		check(t, err)
		return list.Races
	}
	advance(2 * day)
	if got := recent(30 * day); len(got) != 1 || got[0].Code != "shortA" || got[0].Result.Label != "Anna" || len(recent(day)) != 0 {
		t.Errorf("the recent races are %+v, and within a day %+v", got, recent(day))
	}

	advance(2 * day)
	games[0].Expired = true
	if got := gamesOf(t, a, "ann", "", 5).Games; !slices.Equal(got, games) || !reflect.DeepEqual(statisticsOf(t, a, "ann"), stats) || len(recent(30*day)) != 0 {
		t.Errorf("there are the games %+v, the statistics %+v and the recent races %+v", got, statisticsOf(t, a, "ann"), recent(30*day))
	}
}
