//go:build unix

package chaos

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"fortyrace/engine"
	"fortyrace/server/client"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/protocol"
)

// verdict is what the histories show, once the faults are over.
type verdict struct {
	violations []string
	tally
}

type tally struct {
	Races, Cleared, Dailies, Messages, Entries int
	// The rest is what failovers did, within the stated bounds: messages that were dropped and sent
	// again, those that were dropped after their player had left or too near the end, games whose
	// start was dropped, guests who were dropped, and races that were seen to end twice.
	Healed, BeyondHealing, StartsLost, GuestsLost, EndedTwice int
}

func (t tally) dropped() bool {
	return t.Healed+t.BeyondHealing+t.StartsLost+t.GuestsLost+t.EndedTwice > 0
}

type checker struct {
	verdict
	*world
	ctx  context.Context
	game *game
	// patience is how long a read may take to come right.
	patience time.Duration
}

func (w *world) check(ctx context.Context, games []*game) verdict {
	c := checker{world: w, ctx: ctx, patience: 100 * time.Second}
	for _, c.game = range games {
		c.checkGame()
	}
	return c.verdict
}

func (c *checker) violation(format string, args ...any) {
	c.violations = append(c.violations, "room "+c.game.code+": "+fmt.Sprintf(format, args...))
}

// eventually reads from a server until the answer holds, for long enough for any deadline to be swept
// and any finish to be rechecked. It gives up at once only on a refusal that is among final.
func eventually[T any](c *checker, server int, guest protocol.Guest, path string, holds func(T) bool, final ...protocol.Code) (answer T, err error) {
	from := client.Client{URL: c.servers[server].url(), Guest: guest}
	for deadline := time.Now().Add(c.patience); ; {
		answer = *new(T)
		ctx, cancel := context.WithTimeout(c.ctx, time.Minute)
		err = from.Call(ctx, http.MethodGet, path, nil, &answer)
		cancel()
		if refusal, _ := errors.AsType[protocol.Error](err); err == nil && holds(answer) || slices.Contains(final, refusal.Code) {
			return answer, err
		}
		if time.Now().After(deadline) || !pause(c.ctx, 100*time.Millisecond) {
			c.patience = time.Second // By now everything else has had its time too.
			return answer, errors.Join(err, fmt.Errorf("%s stayed at %.600s", path, fmt.Sprintf("%+v", answer)))
		}
	}
}

func anything[T any](T) bool { return true }

func (c *checker) checkGame() {
	g := c.game
	if g.vanished != nil {
		c.lostStart(g.vanished)
		return
	}
	var rooms [serverCount]protocol.Room
	for i := range rooms {
		var err error
		rooms[i], err = eventually(c, i, protocol.Guest{}, "/api/rooms/"+g.code, func(r protocol.Room) bool {
			return r.Phase == protocol.Finished || r.Phase == protocol.Lobby
		}, protocol.NotFound)
		if lasting(err) || rooms[i].Phase == protocol.Lobby {
			c.lostStart(errors.Join(err, errStartLost))
			return
		} else if err != nil {
			c.violation("the race never ended: %v", err)
			return
		}
		if !slices.Equal(rooms[i].Standings, rooms[0].Standings) {
			c.violation("servers disagree on the standings: %v and %v", rooms[i].Standings, rooms[0].Standings)
		}
	}
	room := rooms[0]
	// On a Cluster the saved room can outlive a log that was dropped whole, which leaves nothing to repair its result from.
	if c.failovers.mayDropAll(g.setUp, time.UnixMilli(room.EndsAt)) && !c.hasLog(g.code) {
		c.StartsLost++
		return
	}
	c.Races++
	if dealt := time.UnixMilli(room.DealAt); dealt.Before(g.setUp.from.Add(-clockSlack)) || room.EndsAt < room.DealAt || time.Until(time.UnixMilli(room.EndsAt)) > clockSlack {
		c.violation("a wrong clock got into the race: it ran from %d to %d", room.DealAt, room.EndsAt)
	}
	c.checkResult(room)
	for _, v := range g.viewers {
		for _, complaint := range v.complaints {
			c.violation("%s", complaint)
		}
		if v.final != nil && !slices.Equal(v.final.Standings, room.Standings) {
			c.violation("a viewer saw the standings %v, and the servers have %v", v.final.Standings, room.Standings)
		}
		if i := slices.IndexFunc(room.Standings, func(s protocol.Standing) bool { return s.Player == v.guest.ID }); i >= 0 {
			c.checkMoves(v, room, room.Standings[i])
			c.checkEntries(v, room, room.Standings[i])
		} else if len(v.claims) > 0 {
			c.violation("a player who raced has no standing")
		}
	}
}

// hasLog reports whether the store has a room's race from its opening on.
func (c *checker) hasLog(code string) bool {
	st := must(redis.Open(c.ctx, redis.Options{URL: c.redisURL}))
	defer st.Close()
	records := must(st.Read(c.ctx, "race/"+code+"/1"))
	return len(records) > 0 && bytes.Contains(records[0].Data, []byte(" opened "))
}

func (c *checker) lostStart(cause error) {
	if c.StartsLost++; !c.failovers.mayDrop(c.game.setUp) || errors.Is(cause, context.DeadlineExceeded) {
		c.violation("the game was given up: %v", cause)
	}
}

// checkMoves holds every claim against the later ones, and against the log.
func (c *checker) checkMoves(v *viewer, room protocol.Room, standing protocol.Standing) {
	// firm is the most that was claimed outside a failover.
	var firm, latest int
	for _, claim := range v.claims {
		if claim.welcome && claim.seq < firm {
			c.violation("acknowledged moves were lost: a welcome had seq %d after %d", claim.seq, firm)
		}
		c.Healed += max(latest-claim.seq, 0)
		if latest = claim.seq; !c.failovers.mayDrop(claim.span) {
			firm = claim.seq
		}
	}
	stored, err := c.storedMessages(v, room, standing)
	if err != nil {
		c.violation("%v", err)
		return
	}
	if stored < firm || stored < latest && standing.Outcome != protocol.Timeout {
		c.violation("acknowledged moves were lost: the log has %d messages of %d", stored, latest)
	}
	c.Messages, c.BeyondHealing = c.Messages+stored, c.BeyondHealing+max(latest-stored, 0)
	if standing.Outcome == protocol.Cleared {
		c.Cleared++
	}
}

// storedMessages checks that the log has the first so many of a player's
// messages, once each and in order, and that they drew what the acks said.
func (c *checker) storedMessages(v *viewer, room protocol.Room, standing protocol.Standing) (int, error) {
	if c.game.daily { // its record is sealed, so the count of moves has to do
		for n := range len(v.sent) + 1 {
			if len(slices.Concat(v.sent[:n]...)) == standing.Moves {
				return n, nil
			}
		}
		return 0, fmt.Errorf("no run of messages makes %d moves", standing.Moves)
	}
	replay, err := eventually(c, 0, protocol.Guest{}, "/api/rooms/"+room.Code+"/races/1/replay", func(r protocol.Replay) bool {
		return slices.Equal(r.Room.Standings, room.Standings)
	})
	if err != nil {
		return 0, err
	}
	turns := replay.Games[slices.IndexFunc(replay.Games, func(g protocol.PlayedGame) bool { return g.Player == v.guest.ID })].Turns
	if len(turns) > len(v.sent) || !slices.EqualFunc(turns, v.sent[:len(turns)], func(t protocol.TimedTurn, moves []string) bool { return slices.Equal(t.Moves, moves) }) {
		return 0, fmt.Errorf("the log has %v, and the player sent %v", turns, v.sent)
	}
	game, best := must(engine.NewGame(room.Rules, replay.Layout)), 0
	drawn := make([][]engine.Card, len(turns))
	for i, turn := range turns {
		for _, text := range turn.Moves {
			move := must(engine.ParseMove(text))
			if err := game.Play(move); err != nil {
				return 0, fmt.Errorf("the log has an illegal move: %w", err)
			}
			if best = max(best, game.Home()); move == engine.Draw {
				drawn[i] = append(drawn[i], game.WasteTop())
			}
		}
	}
	for _, claim := range v.claims {
		if !claim.welcome && claim.seq <= len(drawn) && !slices.Equal(claim.drawn, drawn[claim.seq-1]) {
			return 0, fmt.Errorf("seq %d drew %v, and in the log it draws %v", claim.seq, claim.drawn, drawn[claim.seq-1])
		}
	}
	if best != standing.Home {
		return 0, fmt.Errorf("the moves bring %d cards home, and the standings say %d", best, standing.Home)
	}
	return len(turns), nil
}
