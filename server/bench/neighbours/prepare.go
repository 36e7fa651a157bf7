package neighbours

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/protocol"
)

// easyDeal is Forty and Eight's seed 83, in which the first move can be t2-f.
func easyDeal(seats int) protocol.Choices {
	return protocol.Choices{Seed: new("83"), Proven: new(false), Seats: &seats, LimitSeconds: new(0), CountdownSeconds: new(0)}
}

// idleMove is a message of a game on easyDeal that can go on for ever and draws no card.
func idleMove(seq int) protocol.Move {
	return protocol.Move{Seq: seq, Moves: []string{[]string{"undo", "t2-f"}[seq%2]}}
}

// open registers guests with the longest names allowed, and opens a room as the first.
func (v *Visitor) open(ctx context.Context, guests int, choices protocol.Choices) error {
	for len(v.Guests) < guests {
		c := v.anyone()
		if err := c.Register(ctx, fmt.Sprintf("%03d%s", len(v.Guests), strings.Repeat("é", 61))); err != nil {
			return err
		}
		v.Guests = append(v.Guests, c.Guest)
	}
	room, err := v.client(0).CreateRoom(ctx, choices)
	v.Rooms = append(v.Rooms, room.Code)
	return err
}

// play starts the latest room's race, and has each guest send some messages. It returns the host's socket.
func (v *Visitor) play(ctx context.Context, messages int, move func(seat, seq int) protocol.Move) (*socket, error) {
	players, err := v.seatAll(ctx)
	if err != nil {
		return nil, err
	}
	if err := v.reach(ctx, players[0], protocol.Start{}, protocol.Racing); err != nil {
		return nil, err
	}
	var games errgroup.Group
	for seat, s := range players {
		games.Go(func() error {
			if replies := s.exchange(ctx, messages, func(i int) protocol.Command { return move(seat, i+1) }); replies < messages {
				return fmt.Errorf("only %d of %d moves were answered", replies, messages)
			}
			return nil
		})
	}
	return players[0], games.Wait()
}

func idleGame(_, seq int) protocol.Move { return idleMove(seq) }

func (v *Visitor) storeFullRoom(ctx context.Context) error {
	return v.open(ctx, v.Players, easyDeal(v.Players))
}

// storeFinishedRace returns the host's socket.
func (v *Visitor) storeFinishedRace(ctx context.Context, players, messages int) (*socket, error) {
	if err := v.open(ctx, players, easyDeal(players)); err != nil {
		return nil, err
	}
	host, err := v.play(ctx, messages, idleGame)
	if err != nil {
		return nil, err
	}
	return host, v.reach(ctx, host, protocol.End{}, protocol.Finished)
}

func (v *Visitor) storeEarlierRace(ctx context.Context) error {
	host, err := v.storeFinishedRace(ctx, v.Players, v.Moves)
	if err != nil {
		return err
	}
	return v.reach(ctx, host, protocol.Rematch{}, protocol.Lobby)
}

func (v *Visitor) storeLongGame(ctx context.Context) error {
	_, err := v.storeFinishedRace(ctx, 1, v.LongGame)
	return err
}

// storeLongRunningGames makes a room for each socket, since a seat has only one.
func (v *Visitor) storeLongRunningGames(ctx context.Context) error {
	if err := v.storeLongGame(ctx); err != nil {
		return err
	}
	copyOfIt := protocol.NewRoom{CarryOn: &protocol.Run{Code: v.Rooms[0], Race: 1}}
	for v.Rooms = nil; len(v.Rooms) < v.Sockets; {
		var room protocol.Room
		if err := v.client(0).Call(ctx, http.MethodPost, "/api/rooms", copyOfIt, &room); err != nil {
			return err
		}
		v.Rooms = append(v.Rooms, room.Code)
	}
	return nil
}

// storeHardGames deals Forty Thieves, in few of whose deals the solver finds a win.
func (v *Visitor) storeHardGames(ctx context.Context) error {
	for seed := range v.Outlooks {
		choices := easyDeal(1)
		choices.Variant, choices.Seed = new("forty-thieves"), new(fmt.Sprint(seed+1))
		if err := v.open(ctx, 1, choices); err != nil {
			return err
		}
		if _, err := v.play(ctx, 0, nil); err != nil {
			return err
		}
	}
	return nil
}

// storeStrictRace has everyone but the host draw with their last move, so that their boards are held just before it.
func (v *Visitor) storeStrictRace(ctx context.Context) error {
	choices := easyDeal(v.Players)
	choices.Preset = new(protocol.Strict)
	if err := v.open(ctx, v.Players, choices); err != nil {
		return err
	}
	_, err := v.play(ctx, v.Moves, func(seat, seq int) protocol.Move {
		if seat > 0 && seq == v.Moves {
			return protocol.Move{Seq: seq, Moves: []string{"draw"}}
		}
		return idleMove(seq)
	})
	return err
}
