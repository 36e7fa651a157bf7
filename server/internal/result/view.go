package result

import (
	"cmp"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// This file is the only way from a Result to a response that holds a card or a
// seed, as race/view.go is for a race that is running.

// ErrSealed refuses what would give a daily deal away.
var ErrSealed = protocol.Sealed.Errorf("The daily deal stays secret until its day closes, at 00:31 UTC.")

var errChallengeSealed = protocol.Sealed.Errorf("A challenge's deals stay secret until it has closed and its last attempt has ended.")

// Indefinitely is the SealedUntil that is stored for a challenge's deal, as only the challenge knows when it opens.
// A reader who has asked it may use a copy with the true time. For any other, the deal stays sealed.
const Indefinitely = 1<<53 - 1

// SealRefusal is the answer to whoever asks for what a seal keeps.
func SealRefusal(sealedUntil int64) error {
	if sealedUntil == Indefinitely {
		return errChallengeSealed
	}
	return ErrSealed
}

// ShownSeal is a SealedUntil as it is sent: 0 where the time isn't known.
func ShownSeal(sealedUntil int64) int64 {
	if sealedUntil == Indefinitely {
		return 0
	}
	return sealedUntil
}

// View returns nil for a game that is no challenge's.
func (d ChallengeDeal) View() *protocol.ChallengePart {
	if d.ID == "" {
		return nil
	}
	return new(protocol.ChallengePart(d))
}

var errNoRacer = protocol.NotFound.Errorf("That player wasn't in this race.")

// anonymous is the name of a ghost that is nobody's.
const anonymous = "Someone"

// Sealed reports whether the seed and the games are still secret.
func (r *Result) Sealed(now int64) bool { return now < r.SealedUntil }

// WithSeal returns the result with the seal that its challenge has now, if it is of one.
func (r *Result) WithSeal(sealedUntil func(challenge string) (int64, error)) (*Result, error) {
	if r.Challenge.ID == "" {
		return r, nil
	}
	until, err := sealedUntil(r.Challenge.ID)
	if err != nil {
		return nil, err
	}
	shown := *r
	shown.SealedUntil = until
	return &shown, nil
}

// View returns the race as the room stood at its end, with nobody online.
// For someone who came by the watch code, it leaves out the room's own code, which gives a seat.
func (r *Result) View(byWatchCode bool, now int64) protocol.Room {
	room := protocol.Room{
		Code: r.Code, WatchCode: r.WatchCode, Phase: protocol.Finished, Race: r.Race,
		Variant: r.Variant.ID, VariantName: r.Variant.Name, Rules: r.Variant.Rules(), Settings: r.Settings.View(r.SealedUntil != 0),
		Public: r.Public, Unranked: r.Kind == Practice, PracticeOf: r.PracticeOf, Goal: r.Goal(),
		DealAt: r.DealAt, EndsAt: r.EndedAt, EndReason: r.EndReason, Proven: new(r.Deal.Proven),
		Players: []protocol.Player{}, Watchers: []protocol.Player{}, Night: r.Night.View(),
	}
	if byWatchCode {
		room.Code = r.WatchCode
	}
	if r.Attempt != nil {
		room.Daily = r.Attempt.Date
	}
	room.SealedUntil, room.Challenge = ShownSeal(r.SealedUntil), r.Challenge.View()
	r.Deal.Show(&room, !r.Sealed(now))
	room.Ghosts = GhostViews(r.Ghosts)
	labels := r.labels()
	room.Standings = r.standings(labels)
	for _, m := range r.Members {
		p := protocol.Player{
			ID: m.ID, Name: m.Name, Label: labels[m.ID], Bot: m.Bot, Program: m.Program, Online: m.Bot != "", Wins: m.Wins, Points: m.Points,
			Waiting: m.Waiting, Home: m.Home, Best: m.Best, Place: m.Place, Outcome: m.Outcome, Reason: m.Reason, ElapsedMs: m.ElapsedMs,
			StartHome: m.StartHome,
		}
		if len(r.Ghosts) > 0 {
			p.BestMs = m.ElapsedMs
		}
		if r.Settings.HintsEach > 0 {
			p.Hints = m.Hints
		}
		if m.Host {
			room.Host = m.ID
		}
		if m.Place > 0 {
			room.Players = append(room.Players, p)
		} else {
			room.Watchers = append(room.Watchers, p)
		}
	}
	return room
}

// Show adds what anyone may know of a deal to a room, and its seed if that has been revealed.
func (d Deal) Show(room *protocol.Room, revealed bool) {
	room.Known, room.Difficulty = d.Known(), d.Difficulty
	if !room.Known {
		room.Commitment = d.Commitment()
	}
	if revealed {
		room.Seed, room.Salt = d.Seed.String(), d.Salt
	}
}

// View returns the ghost as it is sent.
func (g Ghost) View() protocol.Ghost {
	return protocol.Ghost{Name: cmp.Or(g.Name, anonymous), Marks: g.Marks}
}

// Standings returns the racers' results, best first.
func (r *Result) Standings() []protocol.Standing { return r.standings(r.labels()) }

func (r *Result) standings(labels map[string]string) []protocol.Standing {
	standings := make([]protocol.Standing, 0, len(r.Members))
	for _, m := range r.Racers() {
		standings = append(standings, m.Standing(labels[m.ID]))
	}
	return standings
}

// Standing returns a racer's result, under a label.
func (m *Member) Standing(label string) protocol.Standing {
	return protocol.Standing{
		Place: m.Place, Player: m.ID, Name: m.Name, Label: label, Bot: m.Bot, Program: m.Program,
		Home: m.Best, ElapsedMs: m.ElapsedMs, Outcome: m.Outcome, Reason: m.Reason, Moves: m.Moves, Hints: m.Hints,
		StartHome: m.StartHome,
	}
}

// Seed returns the deal's seed, unless it is sealed.
func (r *Result) Seed(now int64) (engine.Seed, error) {
	if r.Sealed(now) {
		return 0, SealRefusal(r.SealedUntil)
	}
	return r.Deal.Seed, nil
}

// Turns returns a racer's game, unless it is sealed. The result must have been read with that game.
func (r *Result) Turns(player string, now int64) ([]Turn, error) {
	switch m := r.Racer(player); {
	case r.Sealed(now):
		return nil, SealRefusal(r.SealedUntil)
	case m == nil:
		return nil, errNoRacer
	default:
		return m.Game.Turns()
	}
}

// Record is Turns as a record.
func (r *Result) Record(player string, now int64) (engine.Record, error) {
	turns, err := r.Turns(player, now)
	if err != nil {
		return engine.Record{}, err
	}
	record := engine.Record{Variant: r.Variant.Engine(), Seed: r.Deal.Seed}
	for _, t := range turns {
		record.Moves = append(record.Moves, t.Moves...)
	}
	return record, nil
}

// Replay is a protocol.Replay whose games are still packed, as a hundred of them can fill many megabytes.
type Replay struct {
	Room   protocol.Room
	Layout engine.Layout
	// Racers are in the order of the standings. None has a damaged game.
	Racers []*Member
}

// Replay returns every game, unless they are sealed. The result must have been read with them all.
func (r *Result) Replay(byWatchCode bool, now int64) (Replay, error) {
	seed, err := r.Seed(now)
	if err != nil {
		return Replay{}, err
	}
	racers := r.Racers()
	for _, m := range racers {
		if _, err := m.Game.Turns(); err != nil {
			return Replay{}, err
		}
	}
	return Replay{r.View(byWatchCode, now), engine.Deal(r.Variant.Rules(), seed), racers}, nil
}

// Played returns a racer's game as it is sent.
func (m *Member) Played() (protocol.PlayedGame, error) {
	turns, err := m.Game.Turns()
	game := protocol.PlayedGame{Player: m.ID, Turns: make([]protocol.TimedTurn, len(turns))}
	for i, t := range turns {
		game.Turns[i] = protocol.TimedTurn{Ms: t.Ms, Moves: Texts(t.Moves), Home: t.Home}
	}
	return game, err
}

// MovesOf counts the moves of some racers.
func MovesOf(racers ...*Member) (moves int) {
	for _, m := range racers {
		if m != nil {
			moves += m.StartMoves + m.Moves
		}
	}
	return moves
}

// Texts returns moves as they are sent.
func Texts(moves []engine.Move) []string {
	texts := make([]string, len(moves))
	for i, move := range moves {
		texts[i] = move.String()
	}
	return texts
}
