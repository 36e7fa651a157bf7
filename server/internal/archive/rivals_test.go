package archive

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// present resolves "old ann" to "ann".
func present(id string) string { return strings.TrimPrefix(id, "old ") }

func rivalsOf(t *testing.T, a Archive, player string) []protocol.Rival {
	t.Helper()
	rivals, err := a.Rivals(t.Context(), player, func(_ context.Context, ids ...string) (resolved []string, _ error) {
		for _, id := range ids {
			resolved = append(resolved, present(id))
		}
		return resolved, nil
	}, AtOnce)
	check(t, err)
	return rivals
}

// plainRivals compares Ann with each other person in each of her races.
func plainRivals(results []*result.Result) []protocol.Rival {
	var scores rivalScores
	for _, r := range results {
		for _, ann := range r.Members {
			for _, rival := range r.Members {
				if present(ann.ID) != "ann" || present(rival.ID) == "ann" || rival.Bot != "" || ann.Moves == 0 || rival.Moves == 0 ||
					ann.Best == ann.StartHome && rival.Best == rival.StartHome {
					continue
				}
				score := headToHead{Lost: 1, LastAt: r.EndedAt}
				if ann.Place < rival.Place {
					score.Won, score.Lost = 1, 0
				}
				scores.add(present(rival.ID), score)
			}
		}
	}
	return scores.ranked()
}

func TestMergedRivalsJoinUpAndNobodyIsTheirOwn(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		later := raceOf("B", racer("old ben", 9, 1), racer("old ann", 8, 1), racer("cat", 7, 1))
		later.EndedAt++
		put(t, a, raceOf("A", racer("ann", 9, 1), racer("ben", 8, 1)), 0)
		put(t, a, later, 0)
		put(t, a, raceOf("C", racer("ann", 9, 1), racer("old ann", 8, 1)), 0)
		check(t, a.Move(t.Context(), "old ann", "ann"))
		wantJSON(t, "Ann's rivals", rivalsOf(t, a, "ann"), []protocol.Rival{
			{Player: "ben", Won: 1, Lost: 1, LastAt: noon + 1}, {Player: "cat", Won: 1, LastAt: noon + 1},
		})
	})
}

func TestHeadToHeadOutlastsTheResults(t *testing.T) {
	t.Parallel()
	a, advance := expiringArchive(t, day)
	r := raceOf("A", racer("ann", 9, 1), racer("ben", 8, 1))
	put(t, a, r, 0)
	advance(9 * day)
	wantKept(t, a, r, false)
	wantJSON(t, "Ben's rivals", rivalsOf(t, a, "ben"), []protocol.Rival{{Player: "ann", Lost: 1, LastAt: noon}})
}

func TestCrowdedRacesCostTwoWritesARacerAndForgetOnlyThoseRacedLeast(t *testing.T) {
	t.Parallel()
	const racers, races = 100, 6
	a, _ := expiringArchive(t, 0)
	meter := &metered{Store: a.Store}
	a.Store = meter
	for race := range races {
		members := []result.Member{racer("ann", 9, 1), racer("ben", 8, 1)}
		for i := len(members); i < racers; i++ {
			members = append(members, racer(fmt.Sprint(race, "/", i), 1, 1))
		}
		r := raceOf(fmt.Sprint(race), members...)
		r.EndedAt += int64(race)
		check(t, a.Index(t.Context(), r))
	}
	if got := meter.writes.Load(); got != races*(2*racers+1) {
		t.Errorf("there were %d writes", got)
	}
	rivals := rivalsOf(t, a, "ann")
	if len(rivals) != maxRivals || rivals[0] != (protocol.Rival{Player: "ben", Won: races, LastAt: noon + races - 1}) || rivals[1].LastAt != noon+races-1 {
		t.Errorf("Ann has %d rivals, first %+v", len(rivals), rivals[:2])
	}
}
