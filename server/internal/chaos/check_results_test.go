//go:build unix

package chaos

import (
	"errors"
	"fmt"
	"slices"

	"fortyrace/server/protocol"
)

// checkResult wants the race's permanent address to give the room's standings, on every server.
func (c *checker) checkResult(room protocol.Room) {
	for server := range serverCount {
		if _, err := eventually(c, server, protocol.Guest{}, "/api/rooms/"+room.WatchCode+"/races/1", func(r protocol.Room) bool {
			return r.EndsAt == room.EndsAt && slices.Equal(r.Standings, room.Standings)
		}); err != nil {
			c.violation("the result doesn't have the standings %v: %v", room.Standings, err)
			return
		}
	}
	differs := func(seen protocol.Room) bool {
		return seen.EndsAt != room.EndsAt || !slices.Equal(seen.Standings, room.Standings)
	}
	if slices.ContainsFunc(c.game.viewers, func(v *viewer) bool { return slices.ContainsFunc(v.doubted, differs) }) {
		c.EndedTwice++
	}
}

// checkEntries wants a result exactly once in each of its consumers. Each guest plays one race.
func (c *checker) checkEntries(v *viewer, room protocol.Room, standing protocol.Standing) {
	if _, err := eventually(c, 0, v.guest, "/api/me", anything[protocol.Guest], protocol.Unauthorized); err != nil {
		if c.GuestsLost++; !c.failovers.mayDrop(c.game.setUp) {
			c.violation("a guest is gone: %v", err)
		}
		return
	}
	c.Entries++
	err := errors.Join(c.checkHistory(v, room, standing), c.checkStatistics(v, room, standing))
	if c.game.daily {
		c.Dailies++
		err = errors.Join(err, c.checkLeaderboard(v, room, standing))
	}
	if err != nil {
		c.violation("the result %+v is not there exactly once: %v", standing, err)
	}
}

func (c *checker) checkHistory(v *viewer, room protocol.Room, standing protocol.Standing) error {
	want := protocol.Game{
		Code: room.WatchCode, Race: 1, Variant: room.Variant, Kind: protocol.RaceGame, EndedAt: room.EndsAt,
		Home: standing.Home, ElapsedMs: standing.ElapsedMs, Place: standing.Place, Players: len(room.Standings),
	}
	want.Cleared, want.NoMoves = standing.Outcome == protocol.Cleared, standing.Moves == 0
	want.Won = want.Cleared
	if want.Players > 1 {
		want.Won = want.Place == 1 && want.Home > 0
	}
	if c.game.daily {
		want.Kind = protocol.DailyGame
	}
	_, games := eventually(c, 1, v.guest, "/api/me/games", func(page protocol.Games) bool {
		return slices.Equal(page.Games, []protocol.Game{want})
	})
	_, recent := eventually(c, 1, v.guest, "/api/me/races", func(r protocol.RecentRaces) bool {
		return len(r.Races) == 1 && r.Races[0].Result == standing
	})
	return errors.Join(games, recent)
}

func (c *checker) checkStatistics(v *viewer, room protocol.Room, standing protocol.Standing) error {
	var want []protocol.VariantStatistics
	if standing.Moves > 0 {
		want = append(want, protocol.VariantStatistics{Variant: room.Variant, VariantName: room.VariantName, Played: 1, BestHome: standing.Home})
	}
	if standing.Outcome == protocol.Cleared {
		want[0].Won, want[0].BestMs = 1, standing.ElapsedMs
	}
	_, err := eventually(c, 2, v.guest, "/api/me/statistics", func(s protocol.Statistics) bool { return slices.Equal(s.Variants, want) })
	return err
}

// checkLeaderboard asks as nobody, since a player's own request would enter an attempt that is missing.
func (c *checker) checkLeaderboard(v *viewer, room protocol.Room, standing protocol.Standing) error {
	const page = 100
	var own []protocol.DailyEntry
	read := func(offset int) string {
		return fmt.Sprintf("/api/daily?date=%s&limit=%d&offset=%d", room.Daily, page, offset)
	}
	_, err := eventually(c, 2, protocol.Guest{}, read(0), func(day protocol.Daily) bool {
		own = day.Leaderboard
		for offset := page; offset < day.Entries; offset += page {
			more, _ := eventually(c, 2, protocol.Guest{}, read(offset), anything[protocol.Daily]) // An entry is then missing.
			own = append(own, more.Leaderboard...)
		}
		own = slices.DeleteFunc(slices.Clone(own), func(e protocol.DailyEntry) bool { return e.Player != v.guest.ID })
		return len(own) == 1 && own[0].Home == standing.Home && own[0].ElapsedMs == standing.ElapsedMs
	})
	if err != nil {
		return fmt.Errorf("the leaderboard has %+v", own)
	}
	return nil
}

// result is what a leaderboard says of a player.
type result struct {
	Player    string
	Home      int
	ElapsedMs int64
}
