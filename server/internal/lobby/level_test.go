package lobby

import (
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

func TestAPlayersLevelIsThatOfTheirUsualGame(t *testing.T) {
	games := func(n, home int, took time.Duration, changes ...func(archive.Played)) []archive.Played {
		g := archive.Played{
			Result: &result.Result{Kind: result.Solo, Variant: result.VariantOf(engine.Variants()[0])},
			Own:    &result.Member{Best: home, ElapsedMs: took.Milliseconds(), Moves: 3 * home},
		}
		for _, change := range changes {
			change(g)
		}
		return slices.Repeat([]archive.Played{g}, n)
	}
	const quick = 8 * time.Minute
	endgame := func(g archive.Played) { g.Own.StartHome = 52 }
	for name, c := range map[string]struct {
		games []archive.Played
		want  protocol.Difficulty
	}{
		"no games":               {nil, protocol.Easy},
		"one quick clear":        {games(1, 104, quick), protocol.Easy},
		"quick clears":           {games(2, 104, quick), protocol.Hard},
		"steady clears":          {games(5, 104, 15*time.Minute), protocol.Medium},
		"slow clears":            {games(5, 104, time.Hour), protocol.Easy},
		"half the pack, quickly": {games(5, 52, 4*time.Minute), protocol.Medium},
		"a few bad games":        {append(games(6, 104, quick), games(4, 20, quick)...), protocol.Hard},
		"deals thrown in":        {append(games(2, 104, quick), games(8, 2, time.Second)...), protocol.Hard},
		"following the hints":    {games(5, 104, quick, func(g archive.Played) { g.Own.Hints = 200 }), protocol.Easy},
		"practice":               {games(5, 104, quick, func(g archive.Played) { g.Kind = result.Practice }), protocol.Easy},
		"endgames barely begun":  {games(5, 60, 30*time.Second, endgame), protocol.Easy},
		"endgames cleared":       {games(5, 104, 4*time.Minute, endgame), protocol.Hard},
	} {
		if got := levelOf(c.games); got != c.want {
			t.Errorf("%s: the level is %s, want %s", name, got, c.want)
		}
	}
}
