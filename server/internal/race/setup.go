package race

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// The bounds and defaults of a room's settings.
const (
	maxSeats    = protocol.MaxSeats
	publicSeats = 8

	defaultLimit     = 20 * 60
	sprintLimit      = 5 * 60
	endgameLimit     = 5 * 60
	maxLimit         = 24 * 60 * 60
	defaultCountdown = 3
	maxCountdown     = 60
	maxLastCall      = 60 * 60
)

// Setup is what kind of room this is.
type Setup struct {
	Variant  engine.Variant  `json:"variant"`
	Settings result.Settings `json:"settings"`
	// Seed is set when it was chosen.
	Seed   *engine.Seed `json:"seed,omitempty"`
	Public bool         `json:"public,omitempty"`
	// Daily is the date of a ranked daily attempt.
	Daily    string `json:"daily,omitempty"`
	Unranked bool   `json:"unranked,omitempty"`
	// PracticeOf is the date of the daily whose deal an unranked game is on.
	PracticeOf string `json:"practiceOf,omitempty"`
	// Challenge is set for an attempt at a challenge's deal, and for an unranked game that goes on from one.
	Challenge result.ChallengeDeal `json:"challenge,omitzero"`
	// SealedUntil keeps the seed, records and boards from everyone until then,
	// and the room to its owner for good.
	SealedUntil int64   `json:"sealedUntil,omitempty"`
	Ghosts      []Ghost `json:"ghosts,omitempty"`
}

// Ghost is recorded progress to race against.
type Ghost struct {
	// Player is whose game it was.
	Player string       `json:"player,omitempty" cbor:"1,keyasint,omitempty"`
	Name   string       `json:"name" cbor:"2,keyasint,omitempty"`
	Marks  result.Marks `json:"marks" cbor:"3,keyasint"`
}

// ghosts leaves out a name that comes with no id, as in format 1: its owner could never have it erased.
func (s Setup) ghosts() (ghosts []result.Ghost) {
	for _, g := range s.Ghosts {
		if g.Player == "" {
			g.Name = ""
		}
		ghosts = append(ghosts, result.Ghost(g))
	}
	return ghosts
}

// NewSetup returns the setup of a private room with some choices made.
func NewSetup(c protocol.Choices) (Setup, error) {
	s := Setup{Variant: engine.Variants()[0], Settings: result.Settings{
		Preset: protocol.Friendly, Format: protocol.Clear, Seats: maxSeats, Proven: true, Hints: true,
	}}
	if c.Seats == nil || *c.Seats != 1 {
		s.Settings.LimitSeconds, s.Settings.CountdownSeconds = defaultLimit, defaultCountdown
	}
	return s.with(c)
}

// PublicSetup returns the setup of a quick match.
func PublicSetup(v engine.Variant) Setup {
	return Setup{Variant: v, Public: true, Settings: result.Settings{
		Preset: protocol.Strict, Format: protocol.Clear, Seats: publicSeats, Proven: true,
		LimitSeconds: defaultLimit, CountdownSeconds: defaultCountdown,
	}}
}

// PublicEndgame returns the setup of a quick match that begins with so many cards home.
func PublicEndgame(v engine.Variant, startHome int) (Setup, error) {
	s := PublicSetup(v)
	s.Settings.StartHome, s.Settings.LimitSeconds = startHome, endgameLimit
	return s, s.validate()
}

// Solo reports whether the room has one seat.
func (s Setup) Solo() bool { return s.Settings.Seats == 1 }

func (s Setup) strict() bool { return s.Settings.Preset == protocol.Strict }

// takesLatecomers is false with fair boards, which a latecomer could have watched before drawing a card.
func (s Setup) takesLatecomers() bool { return !s.strict() && !s.holdsBoards() }

// Goal is the number of cards home that finishes a player's race.
func (s Setup) Goal() int { return s.Settings.Goal(s.Variant.Rules) }

// with applies choices, and lets the settings that depend on them follow unless they were chosen too.
func (s Setup) with(c protocol.Choices) (Setup, error) {
	packWas := s.Variant.Rules.Cards()
	if c.Variant != nil || c.Rules != nil {
		var name string
		set(&name, c.Variant)
		v, err := engine.ParseVariant(name, c.Rules)
		if err != nil {
			return s, BadChoice(err)
		}
		if s.Variant = v; c.Variant == nil {
			s.Variant = engine.VariantOf(v.Rules)
		}
	}
	if c.Seed != nil {
		s.Seed = nil
		if strings.TrimSpace(*c.Seed) != "" {
			seed, err := engine.ParseSeed(*c.Seed)
			if err != nil {
				return s, BadChoice(err)
			}
			s.Seed = &seed
		}
	}

	t, cards := &s.Settings, s.Variant.Rules.Cards()
	if setWord(&t.Preset, c.Preset) {
		t.Hints = !s.strict()
	}
	wasSprint := t.Format == protocol.Sprint
	if setWord(&t.Format, c.Format) {
		if t.Format == protocol.Sprint {
			t.LimitSeconds = sprintLimit
		} else if wasSprint {
			t.LimitSeconds = defaultLimit
		}
	}
	if t.Format == protocol.FirstTo {
		t.Target = min(cmp.Or(t.Target, cards/2), cards)
		set(&t.Target, c.Target)
	} else if t.Target = 0; c.Target != nil && *c.Target != 0 {
		return s, protocol.BadRequest.Errorf(`A target needs the format "first-to".`)
	}
	setWord(&t.Difficulty, (*protocol.Difficulty)(c.Difficulty))
	setWord(&t.Boards, c.Boards)
	set(&t.Seats, c.Seats)
	set(&t.LimitSeconds, c.LimitSeconds)
	set(&t.CountdownSeconds, c.CountdownSeconds)
	set(&t.LastCallSeconds, c.LastCallSeconds)
	set(&t.Proven, c.Proven)
	set(&t.SpectatorChat, c.SpectatorChat)
	set(&t.Locked, c.Locked)
	if err := chooseHints(t, c); err != nil {
		return s, err
	}
	set(&t.EvenOut, c.EvenOut)
	if t.StartHome == packWas/2 {
		t.StartHome = cards / 2
	}
	set(&t.StartHome, c.StartHome)
	return s, s.validate()
}

func set[T any](field, choice *T) {
	if choice != nil {
		*field = *choice
	}
}

// setWord takes a word in any letter case, and reports whether the field changed.
func setWord[T ~string](field, choice *T) bool {
	was := *field
	if choice != nil {
		*field = T(strings.ToLower(strings.TrimSpace(string(*choice))))
	}
	return *field != was
}

// wellFormed checks that a setup means something. That is all that is asked of one that is already stored.
func (s Setup) wellFormed() error {
	if err := s.Variant.Rules.Validate(); err != nil {
		return BadChoice(err)
	}
	t := s.Settings
	switch {
	case t.Preset != protocol.Friendly && t.Preset != protocol.Strict:
		return protocol.BadRequest.Errorf("The preset is friendly or strict, not %.40q.", t.Preset)
	case t.Boards != "" && t.Boards != protocol.LiveBoards && t.Boards != protocol.FairBoards:
		return protocol.BadRequest.Errorf("The boards are live or fair, not %.40q.", t.Boards)
	case t.Format != protocol.Clear && t.Format != protocol.Sprint && t.Format != protocol.FirstTo:
		return protocol.BadRequest.Errorf("The format is clear, sprint or first-to, not %.40q.", t.Format)
	case t.Difficulty != "" && !graded(t.Difficulty):
		return protocol.BadRequest.Errorf("The difficulty is easy, medium or hard, not %.40q.", t.Difficulty)
	}
	leastTarget := 0
	if t.Format == protocol.FirstTo {
		leastTarget = 1
	}
	return within("The number of cards to get home", t.Target, leastTarget, s.Variant.Rules.Cards())
}

// validate checks a setup that a command asks for, against this version's limits too.
func (s Setup) validate() error {
	if err := s.wellFormed(); err != nil {
		return err
	}
	t := s.Settings
	switch {
	case t.Format == protocol.Sprint && t.LimitSeconds == 0:
		return protocol.BadRequest.Errorf("A sprint needs a time limit.")
	case t.Hints && s.strict():
		return protocol.BadRequest.Errorf("A strict room has no hints.")
	}
	return cmp.Or(
		within("The number of seats", t.Seats, 1, maxSeats),
		within("The time limit in seconds", t.LimitSeconds, 0, maxLimit),
		within("The countdown in seconds", t.CountdownSeconds, 0, maxCountdown),
		within("The last call in seconds", t.LastCallSeconds, 0, maxLastCall),
		s.allowsStart("A head start", t.StartHome),
	)
}

// allowsStart checks a head start, whose name is in a player's words and begins a sentence.
func (s Setup) allowsStart(name string, home int) error {
	if target := s.Settings.Target; target > 0 && home >= target {
		return protocol.BadRequest.Errorf("%s of %d cards would reach the target of %d. Lower it, or raise the target.", name, home, target)
	}
	return within(name, home, 0, s.Goal()-1)
}

// BadChoice makes a refusal, in a whole sentence, of what the engine says about a variant, rules or a seed.
func BadChoice(err error) protocol.Error {
	text := err.Error()
	if !strings.HasSuffix(text, "?") {
		text += "."
	}
	first, size := utf8.DecodeRuneInString(text)
	return protocol.BadRequest.Errorf("%c%s", unicode.ToUpper(first), text[size:])
}

// within checks a number, whose name is in a player's words and begins a sentence.
func within(name string, n, least, most int) error {
	if n < least || n > most {
		return protocol.BadRequest.Errorf("%s must be from %d to %d, not %d.", name, least, most, n)
	}
	return nil
}

func graded(d protocol.Difficulty) bool {
	return d == protocol.Easy || d == protocol.Medium || d == protocol.Hard
}
