package archive

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"fortyrace/engine"
	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

func TestAListOfSlipsHasOneForEachOfTheLatestGamesAndOffersThoseThatLast(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		ctx := t.Context()
		slip := func(game, after int) protocol.Slip {
			return protocol.Slip{Point: protocol.Point{Code: fmt.Sprint("W", game), Race: 1, Player: "ann", After: after}, EndedAt: noon + int64(game)}
		}
		for game := range MaxSlips + 2 {
			check(t, a.AddSlip(ctx, "ann", slip(game, 1)))
		}
		check(t, a.AddSlip(ctx, "ann", slip(0, 1)))
		check(t, a.AddSlip(ctx, "ann", slip(7, 9)))
		all, err := a.AllSlips(ctx, "ann")
		if check(t, err); len(all) != MaxSlips || all[0] != slip(MaxSlips+1, 1) || all[MaxSlips-1] != slip(2, 1) {
			t.Errorf("the list is %+v", all)
		}

		_, err = a.Put(ctx, raceOf("W7", racer("ann", 3, 1000)), 0)
		check(t, err)
		offered, err := a.Slips(ctx, "ann")
		if check(t, err); !slices.Equal(offered.Slips, []protocol.Slip{slip(7, 9)}) {
			t.Errorf("with one result kept, %+v are offered", offered.Slips)
		}

		check(t, erased.Mark(ctx, a.Store, "ben"))
		check(t, a.AddSlip(ctx, "ben", slip(1, 1)))
		if left, err := a.AllSlips(ctx, "ben"); len(left) > 0 || err != nil {
			t.Errorf("a deleted player has %+v, %v", left, err)
		}
	})
}

func TestASlipIsWonOnlyByClearingItsDealInPractice(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		ctx := t.Context()
		slip := protocol.Slip{Point: protocol.Point{Code: "LOST", Race: 1, Player: "ann"}, EndedAt: noon}
		_, err := a.Put(ctx, raceOf("LOST", racer("ann", 3, 1000)), 0)
		check(t, errors.Join(err, a.AddSlip(ctx, "ann", slip)))
		for i, c := range []struct {
			player string
			home   int
			seed   engine.Seed
			won    bool
		}{{"ann", 103, 0, false}, {"ann", 104, 1, false}, {"ben", 104, 0, false}, {"ann", 104, 0, true}, {"ann", 5, 0, true}} {
			retry := raceOf(fmt.Sprint("W", i), racer(c.player, c.home, 1000))
			retry.Kind, retry.Deal.Seed = result.Practice, c.seed
			// Another review of the game must not undo the mark.
			check(t, errors.Join(a.Index(ctx, retry), a.AddSlip(ctx, "ann", slip)))
			if slips, err := a.AllSlips(ctx, "ann"); err != nil || len(slips) != 1 || slips[0].Won != c.won {
				t.Errorf("after %+v the slips are %+v, %v", c, slips, err)
			}
		}
	})
}
