package archive

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

func summaryOf(t *testing.T, a Archive, player string, f Filter, zone *time.Location) protocol.Summary {
	t.Helper()
	s, err := a.Summary(t.Context(), player, f, zone, AtOnce)
	check(t, err)
	return s
}

func wantJSON(t *testing.T, what string, got, want any) {
	t.Helper()
	a, _ := json.Marshal(got)
	if b, _ := json.Marshal(want); string(a) != string(b) {
		t.Fatalf("%s:\n got %s\nwant %s", what, a, b)
	}
}

// listAll follows a list's pages to its end.
func listAll(t *testing.T, a Archive, player string, f Filter, limit int) (games []protocol.Game) {
	t.Helper()
	for before, more := "", true; more; more = before != "" {
		page, err := a.FilteredGames(t.Context(), player, f, before, limit, AtOnce)
		check(t, err)
		games, before = append(games, page.Games...), page.Next
	}
	return games
}

// plainFigures works the figures out from a list of games, newest first, as a player would on paper.
func plainFigures(games []protocol.Game) (f protocol.Figures) {
	var (
		homes, fromScratch int
		seconds            []int64
	)
	for _, g := range slices.Backward(games) {
		if g.Kind == protocol.PracticeGame || g.NoMoves {
			continue
		}
		f.Played++
		cleared, helped := g.Home == 104, g.Hints+g.StartHome > 0
		won := cleared
		if g.Players > 1 {
			won = g.Place == 1 && g.Home > g.StartHome
		}
		if won {
			f.Won++
		} else {
			f.Streak = 0
		}
		if cleared {
			f.Cleared++
		}
		if g.StartHome == 0 {
			homes, fromScratch = homes+g.Home, fromScratch+1
		}
		if helped {
			f.Helped++
			continue
		}
		if won {
			f.Streak++
		}
		f.BestStreak, f.BestHome = max(f.BestStreak, f.Streak), max(f.BestHome, g.Home)
		if cleared {
			if seconds = append(seconds, g.ElapsedMs/1000); f.Times == nil || g.ElapsedMs < f.Times.BestMs {
				f.Times = &protocol.ClearTimes{BestMs: g.ElapsedMs, Variant: g.Variant, Code: g.Code, Race: g.Race}
			}
		}
	}
	if fromScratch > 0 {
		f.AverageHome = new(math.Round(10*float64(homes)/float64(fromScratch)) / 10)
	}
	if n := len(seconds); n > 0 {
		slices.Sort(seconds)
		f.Times.MedianMs = max(f.Times.BestMs, (seconds[(n-1)/2]+seconds[n/2])*1000/2)
	}
	return f
}

func where(games []protocol.Game, keep func(protocol.Game) bool) []protocol.Game {
	return slices.DeleteFunc(slices.Clone(games), func(g protocol.Game) bool { return !keep(g) })
}

func plainSummary(games []protocol.Game, zone *time.Location) protocol.Summary {
	s := protocol.Summary{
		Total: plainFigures(games), TimeZone: zone.String(),
		Variants: []protocol.VariantFigures{}, Kinds: []protocol.KindFigures{}, Months: []protocol.MonthFigures{},
	}
	s.Uncounted = len(games) - s.Total.Played
	for _, v := range variants {
		if f := plainFigures(where(games, func(g protocol.Game) bool { return g.Variant == v.ID })); f.Played > 0 {
			s.Variants = append(s.Variants, protocol.VariantFigures{Variant: v.ID, VariantName: v.Name, Figures: f})
		}
	}
	for _, kind := range []protocol.GameKind{protocol.SoloGame, protocol.RaceGame, protocol.DailyGame} {
		if f := plainFigures(where(games, func(g protocol.Game) bool { return g.Kind == kind })); f.Played > 0 {
			s.Kinds = append(s.Kinds, protocol.KindFigures{Kind: kind, Figures: f})
		}
	}
	var months []string
	byMonth := map[string][]protocol.Game{}
	for _, g := range games {
		month := time.UnixMilli(g.EndedAt).In(zone).Format("2006-01")
		months, byMonth[month] = append(months, month), append(byMonth[month], g)
	}
	for _, month := range slices.Backward(slices.Compact(months)) {
		if f := plainFigures(byMonth[month]); f.Played > 0 {
			s.Months = append(s.Months, protocol.MonthFigures{Month: month, Played: f.Played, Won: f.Won, AverageHome: f.AverageHome})
		}
	}
	return s
}

// randomResult is a game of Ann's, or of the guest who is later merged into her. Its times are often level.
func randomResult(random *rand.Rand, code string, endedAt int64, own string) *result.Result {
	people := []string{own}
	kind := []result.Kind{result.Solo, result.Solo, result.Race, result.Race, result.Daily, result.Practice}[random.IntN(6)]
	if kind == result.Race {
		people = append(people, []string{"ben", "cat", "bot", "old ben"}[:random.IntN(5)]...)
		random.Shuffle(len(people), func(i, j int) { people[i], people[j] = people[j], people[i] })
	}
	var members []result.Member
	for _, id := range people {
		m := racer(id, []int{104, 104, 104, random.IntN(104), 0}[random.IntN(5)], 300_000+700*random.Int64N(40))
		switch random.IntN(14) {
		case 0:
			m.Hints = 2
		case 1:
			m.StartHome, m.Best = 52, max(m.Best, 52)
		case 2:
			m.Moves, m.Best = 0, 0
		}
		if id == "bot" {
			m.Bot = protocol.Easy
		}
		members = append(members, m)
	}
	r := raceOf(code, members...)
	r.Kind, r.EndedAt = kind, endedAt
	if random.IntN(3) == 0 {
		r.Variant.ID = engine.Custom
	}
	return r
}

func TestTheFiguresAreThoseOfTheListWhateverIsRepeatedLateAmendedOrMerged(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		const steps, mergeAt = 240, 200
		var (
			ctx, random  = t.Context(), rand.New(rand.NewPCG(16, 48))
			zones        = []*time.Location{time.FixedZone("west", -11*3600), time.FixedZone("east", 13*3600+45*60)}
			filters      = []Filter{{}, {Variant: engine.Custom}, {Kind: result.Race}, {variants[0].ID, result.Solo}}
			own, other   []*result.Result
			checkpointed int
		)
		for step := range steps {
			code, now := fmt.Sprint("W", step), noon+int64(step/2)*(20*time.Hour).Milliseconds()
			switch roll := random.IntN(25); {
			case step == mergeAt:
				check(t, a.Move(ctx, "old ann", "ann"))
			case roll == 0 && len(own) > 0:
				check(t, a.Index(ctx, own[random.IntN(len(own))]))
			case roll == 1 && len(own) > 0:
				i := random.IntN(len(own))
				put(t, a, own[i], 0)
				own[i] = randomResult(random, own[i].WatchCode, own[i].EndedAt+random.Int64N(2), "ann")
				check(t, a.Amend(ctx, own[i]))
				check(t, a.Index(ctx, own[i]))
			case roll == 2 && step < mergeAt:
				other = append(other, randomResult(random, code, now, "old ann"))
				check(t, a.Index(ctx, other[len(other)-1]))
			default:
				if roll < 6 {
					now -= random.Int64N(now - noon + 1)
				}
				own = append(own, randomResult(random, code, now, "ann"))
				check(t, a.Index(ctx, own[len(own)-1]))
			}
			if step < 2*margin && step%20 != 0 || step%3 != 0 {
				continue
			}
			all, zone, f := listAll(t, a, "ann", Filter{}, 1000), zones[step/150], filters[step%len(filters)]
			chosen := where(all, func(g protocol.Game) bool {
				return (f.Variant == "" || g.Variant == f.Variant) && (f.Kind == 0 || g.Kind == kindNames[f.Kind])
			})
			got, played := summaryOf(t, a, "ann", f, zone), own
			wantJSON(t, fmt.Sprint("the summary at step ", step), got, plainSummary(chosen, zone))
			if step >= mergeAt {
				played = slices.Concat(own, other)
			}
			wantJSON(t, fmt.Sprint("the rivals at step ", step), rivalsOf(t, a, "ann"), plainRivals(played))
			if held, _ := a.Store.Get(ctx, summaryKey("ann")); result.Unmarshal(held, new(checkpoint[tallies])) == nil {
				checkpointed++
			}
			if won := where(chosen, func(g protocol.Game) bool { return g.Won }); len(all) != len(played) || len(won) != got.Total.Won {
				t.Fatalf("at step %d, %d of %d games are listed, and %d of %d wins", step, len(all), len(played), len(won), got.Total.Won)
			}
			if step%11 == 0 && !slices.Equal(listAll(t, a, "ann", f, 7), chosen) {
				t.Fatalf("at step %d, the list for %+v differs", step, f)
			}
		}
		if checkpointed < 40 {
			t.Errorf("only %d reads left a checkpoint", checkpointed)
		}
		for i, v := range summaryOf(t, a, "ann", Filter{}, time.UTC).Variants {
			if stats := statisticsOf(t, a, "ann")[i]; stats.Played != v.Figures.Played || stats.Won != v.Figures.Cleared {
				t.Errorf("the statistics %+v disagree with %+v", stats, v)
			}
		}
	})
}

func TestWhatHelpAndPracticeCountFor(t *testing.T) {
	t.Parallel()
	a, _ := expiringArchive(t, 0)
	for i, g := range []struct {
		kind                   result.Kind
		home, hints, startHome int
		elapsedMs              int64
	}{
		{result.Solo, 104, 0, 0, 500_900}, {result.Solo, 104, 1, 0, 400_000}, {result.Practice, 3, 0, 0, 1}, {result.Daily, 104, 0, 0, 600_000},
		{result.Solo, 104, 0, 80, 9_000}, {result.Solo, 8, 5, 0, 1}, {result.Solo, 104, 0, 0, 3*3_600_000 + 59_000},
	} {
		r := raceOf(fmt.Sprint(i), racer("ann", g.home, g.elapsedMs))
		r.Kind, r.EndedAt, r.Members[0].Hints, r.Members[0].StartHome = g.kind, noon+int64(i), g.hints, g.startHome
		put(t, a, r, 0)
	}
	wantJSON(t, "the figures", summaryOf(t, a, "ann", Filter{}, time.UTC).Total, protocol.Figures{
		Played: 6, Won: 5, Cleared: 5, Helped: 3, Streak: 1, BestStreak: 2, AverageHome: new(84.8), BestHome: 104,
		Times: &protocol.ClearTimes{BestMs: 500_900, MedianMs: 600_000, Variant: variants[0].ID, Code: "0", Race: 1},
	})
	// The released figures take in games with hints.
	if stats := statisticsOf(t, a, "ann")[0]; stats.Played != 6 || stats.Won != 5 || stats.BestMs != 400_000 {
		t.Errorf("the statistics are %+v", stats)
	}

	endgame := raceOf("E", racer("ben", 104, 9_000))
	endgame.Members[0].StartHome = 80
	put(t, a, endgame, 0)
	wantJSON(t, "an endgame", summaryOf(t, a, "ben", Filter{}, time.UTC).Total, protocol.Figures{Played: 1, Won: 1, Cleared: 1, Helped: 1})
	if stats := statisticsOf(t, a, "ben")[0]; stats.Won != 1 || stats.BestMs != 0 {
		t.Errorf("the statistics are %+v", stats)
	}
}

func TestScoresThatAreInNoListCountAsUndated(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		usual := variants[0].ID
		hinted, lost := raceOf("A", racer("ann", 104, 100_000)), raceOf("B", racer("ann", 10, 5))
		hinted.Members[0].Hints, lost.EndedAt = 1, noon+1
		put(t, a, hinted, 0)
		put(t, a, lost, 0)
		check(t, a.Count(t.Context(), "ann", usual,
			Score{Code: lost.Code, Race: 1, Home: 10}, Score{Code: "X", Race: 1, Home: 10}, Score{Code: "Y", Race: 1, Home: 104, Won: true, ElapsedMs: 200_000}))
		times := &protocol.ClearTimes{BestMs: 200_000, MedianMs: 200_000, Variant: usual}
		for range 2 {
			s := summaryOf(t, a, "ann", Filter{}, time.UTC)
			wantJSON(t, "the total", s.Total, protocol.Figures{Played: 4, Won: 2, Cleared: 2, Helped: 1, AverageHome: new(57.0), BestHome: 104, Times: times})
			wantJSON(t, "the variant", s.Variants[0].Figures, s.Total)
			wantJSON(t, "the last kind", s.Kinds[1], protocol.KindFigures{
				Figures: protocol.Figures{Played: 2, Won: 1, Cleared: 1, AverageHome: new(57.0), BestHome: 104, Times: times},
			})
			if s.Undated != 2 || len(s.Months) != 1 || s.Months[0].Played != 2 {
				t.Errorf("the summary is %+v", s)
			}
		}
		if s := summaryOf(t, a, "ann", Filter{Kind: result.Race}, time.UTC); s.Total.Played != 2 || s.Undated != 0 {
			t.Errorf("the races are %+v", s)
		}
		var all []protocol.Game
		check(t, a.EachGame(t.Context(), "ann", AtOnce, func(page []protocol.Game) error { all = append(all, page...); return nil }))
		wantJSON(t, "all the games", all, append(gamesOf(t, a, "ann", "", 9).Games,
			protocol.Game{Variant: usual, Home: 104, ElapsedMs: 200_000, Won: true, Cleared: true}, protocol.Game{Variant: usual, Home: 10}))
	})
}

func TestALineFromBeforeNotesIsReadAndNotDoubledByARepeatedJob(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		r := raceOf("A", racer("ann", 104, 100), racer("ben", 3, 50))
		r.Members[0].Hints = 4
		_, err := a.Put(t.Context(), r, 0)
		check(t, err)
		const stored = "\x02\x88\x61A\x01\x6fforty-and-eight\x02\x18\x68\x18\x64\x01\x02"
		check(t, a.Store.Insert(t.Context(), historyIndex("ann"), line{}.entry(noon)[:timeSize]+stored))
		want := protocol.Game{
			Code: "A", Race: 1, Variant: "forty-and-eight", Kind: protocol.RaceGame, EndedAt: noon,
			Home: 104, ElapsedMs: 100, Place: 1, Players: 2, Won: true, Cleared: true,
		}
		wantJSON(t, "the old line", gamesOf(t, a, "ann", "", 9).Games, []protocol.Game{want})
		wantJSON(t, "its rival", rivalsOf(t, a, "ann"), []protocol.Rival{{Player: "ben", Won: 1, LastAt: noon}})
		check(t, a.Index(t.Context(), r))
		want.Hints = 4
		wantJSON(t, "the new line", gamesOf(t, a, "ann", "", 9).Games, []protocol.Game{want})
	})
}
