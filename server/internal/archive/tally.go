package archive

import (
	"fmt"
	"math"
	"time"

	"fortyrace/server/protocol"
)

// noMonth is the month of the undated games. Any other is numbered from the January of year 0.
const noMonth = 0

func monthOf(unixMs int64, zone *time.Location) int {
	year, month, _ := time.UnixMilli(unixMs).In(zone).Date()
	return 12*year + int(month) - 1
}

// tally is what some games come to. Its size depends on how many months and different times they have, not on how many they are.
type tally struct {
	_ struct{} `cbor:",toarray"`
	// These are by month. Home is the sum over the games that FromScratch counts, which had no head start.
	Played, Won, FromScratch, Home counts

	Cleared, Helped, Uncounted, BestHome int
	Streaks                              streaks
	// Seconds counts the clears without help by their time. Best is the quickest, and of equals the first.
	Seconds counts
	Best    record
}

type record struct {
	_                  struct{} `cbor:",toarray"`
	Ms                 int64
	Variant, WatchCode string
	Race               int
}

// streaks are the runs of wins in some consecutive games: at their start, at their end, and the longest.
type streaks struct {
	_                    struct{} `cbor:",toarray"`
	First, Last, Longest int
	// Broken says that there is a loss among the games.
	Broken bool
}

var (
	oneWin  = streaks{First: 1, Last: 1, Longest: 1}
	oneLoss = streaks{Broken: true}
)

func (s streaks) then(newer streaks) streaks {
	both := streaks{First: s.First, Last: newer.Last, Longest: max(s.Longest, newer.Longest, s.Last+newer.First), Broken: s.Broken || newer.Broken}
	if !s.Broken {
		both.First += newer.First
	}
	if !newer.Broken {
		both.Last += s.Last
	}
	return both
}

// prepend adds a game that is older than all the others.
func (t *tally) prepend(g game, month int) {
	if !g.counts() {
		t.Uncounted++
		return
	}
	t.Played.add(month, 1)
	won, cleared := g.won(), g.cleared()
	if won {
		t.Won.add(month, 1)
	} else {
		t.Streaks = oneLoss.then(t.Streaks)
	}
	if cleared {
		t.Cleared++
	}
	if g.StartHome == 0 {
		t.FromScratch.add(month, 1)
		t.Home.add(month, g.Home)
	}
	if g.helped() {
		t.Helped++
		return
	}
	t.BestHome = max(t.BestHome, g.Home)
	if won {
		t.Streaks = oneWin.then(t.Streaks)
	}
	if cleared {
		t.addTime(record{Ms: g.ElapsedMs, Variant: g.Variant, WatchCode: g.WatchCode, Race: g.Race})
	}
}

// addUndated adds a game of which only the score is known. It is in no streak, as its order isn't.
func (t *tally) addUndated(u undated) {
	t.Played.add(noMonth, 1)
	t.FromScratch.add(noMonth, 1)
	t.Home.add(noMonth, u.home)
	t.BestHome = max(t.BestHome, u.home)
	if u.cleared {
		t.Won.add(noMonth, 1)
		t.Cleared++
		t.addTime(record{Ms: u.elapsedMs, Variant: u.variant})
	}
}

func (t *tally) addTime(r record) {
	if len(t.Seconds) == 0 || r.Ms <= t.Best.Ms {
		t.Best = r
	}
	// Long times are kept more coarsely, which bounds how many different ones there can be.
	const minute, hour = 60, 60 * 60
	seconds := int(min(r.Ms/1000, 7*24*hour))
	if seconds > 2*hour {
		seconds -= seconds % minute
	}
	t.Seconds.add(seconds, 1)
}

// append adds the tally of the games that come next in time.
func (t *tally) append(newer *tally) {
	if len(newer.Seconds) > 0 && (len(t.Seconds) == 0 || newer.Best.Ms < t.Best.Ms) {
		t.Best = newer.Best
	}
	t.Seconds.addAll(newer.Seconds)
	t.Played.addAll(newer.Played)
	t.Won.addAll(newer.Won)
	t.FromScratch.addAll(newer.FromScratch)
	t.Home.addAll(newer.Home)
	t.Cleared += newer.Cleared
	t.Helped += newer.Helped
	t.Uncounted += newer.Uncounted
	t.BestHome, t.Streaks = max(t.BestHome, newer.BestHome), t.Streaks.then(newer.Streaks)
}

func (t *tally) figures() protocol.Figures {
	f := protocol.Figures{
		Played: t.Played.total(), Won: t.Won.total(), Cleared: t.Cleared, Helped: t.Helped,
		Streak: t.Streaks.Last, BestStreak: t.Streaks.Longest,
		AverageHome: average(t.Home.total(), t.FromScratch.total()), BestHome: t.BestHome,
	}
	if n := t.Seconds.total(); n > 0 {
		medianMs := 500 * int64(t.Seconds.keyAt((n-1)/2)+t.Seconds.keyAt(n/2))
		f.Times = &protocol.ClearTimes{
			BestMs: t.Best.Ms, MedianMs: max(medianMs, t.Best.Ms), Variant: t.Best.Variant, Code: t.Best.WatchCode, Race: t.Best.Race,
		}
	}
	return f
}

func (t *tally) months() []protocol.MonthFigures {
	months := []protocol.MonthFigures{}
	for _, played := range t.Played {
		if month := played.key; month != noMonth {
			months = append(months, protocol.MonthFigures{
				Month: fmt.Sprintf("%04d-%02d", month/12, month%12+1), Played: played.n, Won: t.Won.of(month),
				AverageHome: average(t.Home.of(month), t.FromScratch.of(month)),
			})
		}
	}
	return months
}

// average is to one decimal place, and nil for the average of nothing.
func average(sum, n int) *float64 {
	if n == 0 {
		return nil
	}
	return new(math.Round(10*float64(sum)/float64(n)) / 10)
}
