package race

import (
	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Person is who someone is.
type Person struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Program labels a player who has said that they are one.
	Program bool `json:"program,omitempty"`
}

// Open makes a room's first race, and does nothing to a room that is open.
type Open struct {
	Code, WatchCode string
	Setup           Setup
	// Deal is given when it has to be a particular one.
	Deal *Deal
	// Line is what head starts are taken from, if it is at hand.
	Line *Line
	// Host is seated. A public room opens without one.
	Host Person
	// Bot is the strength of a bot to seat too.
	Bot protocol.Difficulty
	// Start begins the countdown at once, which needs a Deal.
	Start bool
	// Opening is what the host has played already. It needs Start, and no countdown.
	Opening *Opening
	// Night is set by OpenNight.
	Night *Night
}

func (c Open) decide(d *draft) error {
	if d.Phase != "" {
		return nil
	}
	if err := c.Setup.validate(); err != nil {
		return err
	}
	if c.Bot != "" && c.Setup.Solo() {
		return protocol.BadRequest.Errorf("A race against a bot needs at least two seats.")
	}
	d.emit(opened{Format: resultsFormat, Code: c.Code, WatchCode: c.WatchCode, Race: 1, Setup: c.Setup, Deal: c.Deal, Owner: c.Host.ID, Night: c.Night})
	if c.Host.ID != "" {
		d.emit(seated{Person: c.Host, Plays: true})
	}
	if c.Bot != "" {
		d.emit(d.seatFor(c.Bot))
	}
	if c.Line != nil && d.lacksLine() {
		d.emit(c.Line.entry())
	}
	if c.Start {
		d.emit(called{})
		d.catchUp()
	}
	if c.Opening != nil {
		d.emit(c.Opening.entry(c.Host.ID))
	}
	return nil
}

// Successor returns the command that opens the next race of a Closed room.
// It is the same on every server, so any of them may give it.
func (s *State) Successor() Command {
	e := opened{
		Format: resultsFormat, Code: s.Code, WatchCode: s.WatchCode, Race: s.Race + 1,
		Setup: s.Setup, Owner: s.Owner, Host: s.Host, Banned: s.banned,
		Departed: s.departed, FollowsRivals: s.count((*Member).racer) > 1, Night: s.Night,
	}
	if s.again != nil && s.again.SameDeal {
		e.Deal = s.deal.AsKnown()
		e.Setup.Seed = &e.Deal.Seed
	} else {
		e.Setup.Seed, e.Setup.Ghosts, e.Setup.Unranked, e.Setup.PracticeOf = nil, nil, false, ""
	}
	forms := s.nextForms()
	for _, m := range s.Members {
		if m.Left {
			e.Departed = s.keepScore(e.Departed, m)
		} else {
			e.Roster = append(e.Roster, carried{
				Person: m.person(), Bot: m.Bot, Watching: m.SittingOut, Ready: m.ready,
				Conn: m.Conn, Server: m.Server, Online: m.Online, Since: m.Since, Wins: m.wins, Points: m.points,
				Handicap: m.handicap, Form: forms[m.ID],
			})
		}
	}
	return e
}

type opened struct {
	Format    int        `json:"format"`
	Code      string     `json:"code"`
	WatchCode string     `json:"watchCode"`
	Race      int        `json:"race"`
	Setup     Setup      `json:"setup"`
	Deal      *Deal      `json:"deal,omitempty"`
	Owner     string     `json:"owner,omitempty"`
	Host      string     `json:"host,omitempty"`
	Roster    []carried  `json:"roster,omitempty"`
	Banned    []string   `json:"banned,omitempty"`
	Departed  keptScores `json:"departed,omitempty"`
	// FollowsRivals means that the race before this had several racers.
	FollowsRivals bool   `json:"followsRivals,omitempty"`
	Night         *Night `json:"night,omitempty"`
}

// carried is what a member takes from one race to the next.
type carried struct {
	Person
	Bot      protocol.Difficulty `json:"bot,omitempty"`
	Watching bool                `json:"watching,omitempty"`
	Ready    bool                `json:"ready,omitempty"`
	Conn     string              `json:"conn,omitempty"`
	Server   string              `json:"server,omitempty"`
	Online   bool                `json:"online,omitempty"`
	Since    int64               `json:"since"`
	Wins     int                 `json:"wins,omitempty"`
	Points   int                 `json:"points,omitempty"`
	Handicap handicap            `json:"handicap,omitzero"`
	Form     form                `json:"form,omitzero"`
}

func (opened) kind() string { return "opened" }

func (e opened) decide(d *draft) error {
	if d.Phase != "" {
		return nil
	}
	if d.emit(e); d.Settings.EvenOut {
		d.takeProposals(true)
	}
	return nil
}

func (e opened) apply(s *State) error {
	s.format, s.Code, s.WatchCode, s.Race, s.Setup = e.Format, e.Code, e.WatchCode, e.Race, e.Setup
	s.Owner, s.Host, s.banned = e.Owner, e.Host, e.Banned
	s.departed, s.followsRivals = e.Departed, e.FollowsRivals
	s.Night, s.nightVersion = e.Night, s.Version
	s.Phase, s.OpenedAt = protocol.Lobby, s.At
	if s.deal = e.Deal; s.deal == nil {
		s.deal = s.chosen()
	}
	for _, c := range e.Roster {
		if s.index(c.ID) >= 0 {
			return errOutOfPlace
		}
		s.Members = append(s.Members, &Member{
			ID: c.ID, Name: c.Name, Bot: c.Bot, program: c.Program, Playing: !c.Watching, SittingOut: c.Watching, ready: c.Ready,
			Conn: c.Conn, Server: c.Server, Online: c.Online, Since: c.Since, wins: c.Wins, points: c.Points,
			handicap: c.Handicap, form: c.Form,
		})
	}
	return s.wellFormed()
}

// SoloSetup returns the setup of ordinary solo play, on a seed if one is given.
func SoloSetup(v engine.Variant, seed *engine.Seed) Setup {
	return Setup{Variant: v, Seed: seed, Settings: result.Settings{
		Preset: protocol.Friendly, Format: protocol.Clear, Seats: 1, Proven: true, Hints: true,
	}}
}
