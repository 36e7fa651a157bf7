package race

import (
	"slices"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

const (
	// seatHold is how long a public room keeps a seat for someone who isn't connected.
	seatHold = 20_000
	// publicWait gathers more players once a public room has two.
	publicWait = 5_000
)

var errPastLobby = protocol.WrongPhase.Errorf("This race has already started.")

func (d *draft) start() error {
	switch {
	case d.nightOver():
		return errNightOver
	case d.Phase != protocol.Lobby:
		return errPastLobby
	case d.count((*Member).humanRacer) == 0 && (d.Public || d.Night != nil):
		return protocol.WrongPhase.Errorf("This race needs at least one person playing.")
	case d.count((*Member).racer) == 0:
		return protocol.WrongPhase.Errorf("A race needs at least one person or bot playing.")
	case d.calledAt == 0 && d.count((*Member).humanRacer) == 0:
		d.require(resultsFormat)
		d.emit(called{BotsAlone: true})
	case d.calledAt == 0:
		d.emit(called{})
	}
	return nil
}

// called is the host's start. The countdown begins once there is a deal.
type called struct {
	BotsAlone bool `json:"botsAlone,omitempty"`
}

func (called) kind() string { return "called" }

func (e called) apply(s *State) error {
	s.calledAt, s.botsAlone = s.At, e.BotsAlone
	return nil
}

func (d *draft) ready(m *Member, ready bool) error {
	if d.Phase != protocol.Lobby && d.breakEndsAt() == 0 {
		return errPastLobby
	}
	if m.ready != ready {
		d.emit(readied{m.ID, ready})
	}
	return nil
}

type readied struct {
	Player string `json:"player"`
	Ready  bool   `json:"ready"`
}

func (readied) kind() string { return "readied" }

func (e readied) apply(s *State) error {
	return s.change(e.Player, func(m *Member) { m.ready = e.Ready })
}

// countdownAt returns when the lobby should give way to the countdown, or 0.
func (s *State) countdownAt() int64 {
	if s.Phase != protocol.Lobby {
		return 0
	}
	if s.calledAt != 0 {
		return s.calledAt
	}
	if s.Night != nil {
		return s.roundAt()
	}
	if s.waitsAfterNoLine() {
		return 0
	}
	if s.filledAt != 0 {
		return s.filledStartAt()
	}
	if s.Race > 1 {
		return s.rematchAt()
	}
	if s.Public && slices.ContainsFunc(s.Members, func(m *Member) bool { return m.humanRacer() && m.Online }) {
		var arrivals []int64
		for _, m := range s.Members {
			if m.Playing && m.Online {
				arrivals = append(arrivals, m.Since)
			}
		}
		if len(arrivals) >= 2 {
			slices.Sort(arrivals)
			return arrivals[1] + publicWait
		}
	}
	return 0
}

// startDeadlines are those of the lobby and the countdown.
func (s *State) startDeadlines(next *deadline) {
	for _, m := range s.Members {
		if s.Public && !m.Online {
			next.consider(s.graceEnd(max(m.Since, s.OpenedAt), seatHold), releaseSeat, m)
			if s.Phase == protocol.Countdown {
				next.consider(s.DealAt, releaseSeat, m)
			}
		}
	}
	s.matchBotsDeadline(next)
	if s.Phase == protocol.Countdown {
		if s.deserted() {
			next.consider(s.At, callOff, nil)
		}
		next.consider(s.DealAt, begin, nil)
	} else if at := s.countdownAt(); at != 0 && s.deal != nil && !s.lacksLine() {
		next.consider(at, func(*State, *Member) event { return started{} }, nil)
	}
}

func releaseSeat(_ *State, m *Member) event { return left{Player: m.ID} }

// dealWantedAt returns when the room needs a deal drawn, or 0. A solo deal is
// known from the lobby on; any other is drawn as late as can be.
func (s *State) dealWantedAt() int64 {
	switch {
	case s.Phase != protocol.Lobby || s.deal != nil:
		return 0
	case s.Solo():
		return s.At
	}
	return s.countdownAt()
}

// Supply gives the room the deal that it ordered, if it still wants it.
type Supply struct {
	Order Order
	Deal  Deal
	// Line wins the deal, if one came with it.
	Line *Line
}

func (c Supply) decide(d *draft) error {
	if at := d.dealWantedAt(); at != 0 && at <= d.now && c.Order == d.Order() {
		d.emit(supplied{c.Deal})
		if c.Line != nil && d.lacksLine() {
			d.emit(c.Line.entry())
		}
	}
	return nil
}

type supplied struct {
	Deal Deal `json:"deal"`
}

func (supplied) kind() string { return "supplied" }

func (e supplied) apply(s *State) error {
	s.deal = &e.Deal
	return s.expect(protocol.Lobby)
}

// started begins the countdown.
type started struct{}

func (started) kind() string { return "started" }

func (started) apply(s *State) error {
	if s.Phase != protocol.Lobby || s.deal == nil {
		return errOutOfPlace
	}
	s.Phase, s.DealAt = protocol.Countdown, s.At+int64(s.Settings.CountdownSeconds)*1000
	s.startedWithRivals = s.count(func(m *Member) bool { return m.Playing && m.Online }) > 1
	return nil
}

// deserted reports whether a public room's countdown has lost its people or all their rivals, or a night's has nobody online.
func (s *State) deserted() bool {
	if s.Night != nil {
		return s.count((*Member).presentRacer) == 0
	}
	return s.Public && (s.count((*Member).humanRacer) == 0 || s.startedWithRivals && s.count((*Member).racer) < 2)
}

// callOff is taken twice in a log of an earlier format, which must first say that it needs this one.
func callOff(s *State, _ *Member) event {
	if s.format < resultsFormat {
		return upgraded{resultsFormat}
	}
	return calledOff{}
}

// calledOff goes back from the countdown to the lobby. Nobody has seen the deal, so the room keeps it.
type calledOff struct{}

func (calledOff) kind() string { return "called-off" }

func (calledOff) apply(s *State) error {
	if err := s.expect(protocol.Countdown); err != nil {
		return err
	}
	s.Phase, s.DealAt, s.calledAt = protocol.Lobby, 0, 0
	for i := range s.Members {
		s.edit(i).ready = false
	}
	return nil
}

// begin leaves out those whom nobody should wait for. They keep their seats, and may join a friendly race late.
func begin(s *State, _ *Member) event {
	countdown := int64(s.Settings.CountdownSeconds) * 1000
	startedAt := s.DealAt - countdown
	joinsLate := s.takesLatecomers() && slices.ContainsFunc(s.Members, func(m *Member) bool { return m.humanRacer() && m.Online })
	var e began
	for _, m := range s.Members {
		if s.Night != nil {
			if s.missesRound(m) {
				e.Absent = append(e.Absent, m.ID)
			}
			continue
		}
		neverCame := m.Since < s.OpenedAt
		startedWithout := s.Race > 1 && s.calledAt == 0 && !m.ready && s.graceEnd(m.Since, reloadGrace) <= startedAt
		leftInCountdown := countdown > 0 && m.Since >= startedAt
		if m.Playing && !m.Online && (neverCame || startedWithout || leftInCountdown && joinsLate) {
			e.Absent = append(e.Absent, m.ID)
		}
	}
	return e
}

// began deals the cards.
type began struct {
	Absent []string `json:"absent,omitempty"`
}

func (began) kind() string { return "began" }

func (e began) apply(s *State) (err error) {
	if err := s.expect(protocol.Countdown); err != nil {
		return err
	}
	if s.dealt, err = newGame(s.Variant.Rules, s.deal.Seed); err != nil {
		return err
	}
	s.Phase = protocol.Racing
	s.noteEarlyStart()
	for i := range s.Members {
		m := s.edit(i)
		m.ready = false
		m.deal(s.dealt, s.DealAt)
		m.Playing = m.Playing && !slices.Contains(e.Absent, m.ID)
	}
	return s.giveHeadStarts()
}

// deal gives a member the cards.
func (m *Member) deal(game *engine.Game, at int64) {
	m.run, m.movedAt = run{game: *game}, at
}
