package race

import (
	"fmt"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

const maxBots = 7

// bots gives each strength its name and its mean time a move, in milliseconds.
var bots = map[protocol.Difficulty]struct {
	name string
	pace int64
}{
	protocol.Easy:   {"Easy bot", 3200},
	protocol.Medium: {"Medium bot", 2200},
	protocol.Hard:   {"Hard bot", 1500},
}

func (d *draft) addBot(strength protocol.Difficulty) error {
	switch {
	case !graded(strength):
		return protocol.BadRequest.Errorf("A bot's strength is easy, medium or hard, not %.40q.", strength)
	case d.Phase != protocol.Lobby:
		return protocol.WrongPhase.Errorf("Bots join in the lobby, before a race.")
	case d.count(func(m *Member) bool { return !m.human() }) >= maxBots:
		return protocol.RoomFull.Errorf("A room can have at most %d bots.", maxBots)
	}
	if err := d.freeSeat(); err != nil {
		return err
	}
	d.emit(d.seatFor(strength))
	return nil
}

func (s *State) seatFor(strength protocol.Difficulty) seated {
	id := fmt.Sprintf("bot-%d-%d", s.Race, s.Version)
	return seated{Person: Person{ID: id, Name: bots[strength].name}, Bot: strength, Plays: true}
}

// BotPace is a bot's mean time a move, in milliseconds.
func BotPace(strength protocol.Difficulty) int64 { return bots[strength].pace }

// pace is how long a bot takes over its next move: from half to one and a half
// of its mean. It varies with the log alone, so it tells nothing of the deal.
func (m *Member) pace() int64 {
	spread := int64(uint32(m.movedAt+m.Since) * 2654435761 >> 24)
	return BotPace(m.Bot) * (128 + spread) / 256
}

// botMove plays a bot's next planned move, through the same check as anyone's.
func botMove(s *State, m *Member) event {
	if s.check(m, m.plan[:1]) != nil {
		return stopped{m.ID, protocol.Resigned}
	}
	return moved{s.index(m.ID), m.plan[:1]}
}

// Plan gives a bot the moves to play after its message Seq. With none, it resigns.
type Plan struct {
	Bot       string
	Race, Seq int
	Moves     []engine.Move
}

func (c Plan) decide(d *draft) error {
	m := d.Member(c.Bot)
	switch {
	case m == nil || m.human() || !d.racing(m) || c.Race != d.Race || c.Seq != m.Seq || len(m.plan) > 0:
	case len(c.Moves) == 0 || d.crowded():
		d.emit(stopped{m.ID, protocol.Resigned})
	default:
		d.emit(planned{m.ID, c.Moves})
	}
	return nil
}

type planned struct {
	Player string        `json:"player"`
	Moves  []engine.Move `json:"moves"`
}

func (planned) kind() string { return "planned" }

func (e planned) apply(s *State) error {
	return s.change(e.Player, func(m *Member) { m.plan = e.Moves })
}
