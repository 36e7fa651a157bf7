package race

import "fortyrace/server/protocol"

// maxEntries caps the entries of a log other than moves, which Play caps for
// each player. Past it, members can still come back as often again, play the race out and rematch.
const maxEntries = 50_000

var errCrowded = protocol.TooLarge.Errorf("This race has had all the comings and goings that it can hold. Start the next one, or a new room.")

func (s *State) crowded() bool { return s.Version-s.turns >= maxEntries }

// Act is a member's message other than a move. Names in it are already clean.
type Act struct {
	Player, Conn string
	Message      protocol.Command
}

// Rematch is an Act with a protocol.Rematch, from a member who may be past their limit on rooms.
type Rematch struct {
	Act
	// OverLimit refuses the message if it would be the first to ask for the next race. Joining in is always allowed.
	OverLimit error
}

func (c Rematch) decide(d *draft) error {
	if c.OverLimit != nil && d.Phase == protocol.Finished && d.again == nil {
		return c.OverLimit
	}
	return c.Act.decide(d)
}

func (c Act) decide(d *draft) error {
	m, err := d.actor(c.Player, c.Conn)
	if err != nil {
		return err
	}
	switch msg := c.Message.(type) {
	case protocol.Resign:
		return d.resign(m)
	case protocol.Rematch:
		return d.rematch(m, msg)
	case protocol.Leave:
		d.emit(left{Player: m.ID})
		return nil
	case protocol.Start:
		return d.asHost(m, d.start)
	case protocol.End:
		if msg.Night {
			return d.asHost(m, d.endNight)
		}
		return d.asHost(m, d.end)
	}
	if d.crowded() {
		return errCrowded
	}
	switch msg := c.Message.(type) {
	case protocol.Ready:
		return d.ready(m, msg.Ready)
	case protocol.Wait:
		return d.wait(m)
	case protocol.Sit:
		return d.sit(m, msg.Watching)
	case protocol.Rename:
		d.emit(renamed{Person{ID: m.ID, Name: msg.Name}})
		return nil
	case protocol.AddBot:
		if d.Night != nil {
			return protocol.Forbidden.Errorf("A match night is for people, so it seats no bots.")
		}
		return d.asHost(m, func() error { return d.addBot(msg.Strength) })
	case protocol.Configure:
		return d.asHost(m, func() error { return d.configure(msg.Choices) })
	case protocol.Handicap:
		return d.asHost(m, func() error { return d.setHandicap(msg) })
	case protocol.EvenOut:
		return d.asHost(m, d.evenOut)
	case protocol.Remove:
		return d.asHost(m, func() error { return d.remove(msg.Player) })
	case protocol.HandOver:
		return d.asHost(m, func() error { return d.handOver(msg.Player) })
	case protocol.Reschedule:
		return d.asHost(m, func() error { return d.reschedule(msg.StartsAt) })
	case protocol.AddTime:
		return d.asHost(m, func() error { return d.addTime(msg.Seconds) })
	}
	return protocol.BadRequest.Errorf("A room does nothing with a %s message.", c.Message.Type())
}

// actor returns the member that a connection may act for.
func (s *State) actor(player, conn string) (*Member, error) {
	m := s.Member(player)
	if m == nil || m.Conn != conn {
		return nil, protocol.Forbidden.Errorf("This connection no longer has the seat.")
	}
	return m, nil
}

func (d *draft) asHost(m *Member, act func() error) error {
	if m.ID != d.Host {
		return protocol.NotHost.Errorf("Only the host can do that.")
	}
	return act()
}
