package archive

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

var kindNames = map[result.Kind]protocol.GameKind{
	result.Solo: protocol.SoloGame, result.Race: protocol.RaceGame, result.Daily: protocol.DailyGame, result.Practice: protocol.PracticeGame,
	result.Challenge: protocol.ChallengeGame,
}

// line is one game in a player's list. It has all that the list shows, so that a page is one read and
// outlasts the results. In the index it follows the time of its end, inverted so that the newest is first.
// It is stored as an array, to stay within the 64 bytes up to which Redis keeps a small set compactly.
type line struct {
	_              struct{} `cbor:",toarray"`
	WatchCode      string
	Race           int
	Variant        string
	Kind           result.Kind
	Home           int
	ElapsedMs      int64
	Place, Players int
}

// notes follow the line of a game that has any. Most have none, and nor has a line from before there were notes.
type notes struct {
	NoMoves   bool `cbor:"1,keyasint,omitempty"`
	Hints     int  `cbor:"2,keyasint,omitempty"`
	StartHome int  `cbor:"3,keyasint,omitempty"`
	// Cards is the size of the pack under custom rules.
	Cards int `cbor:"4,keyasint,omitempty"`
}

// game is an entry of a player's list.
type game struct {
	endedAt int64
	line
	notes
}

func gameOf(r *result.Result, m *result.Member, players int) game {
	g := game{
		endedAt: r.EndedAt,
		line: line{
			WatchCode: r.WatchCode, Race: r.Race, Variant: r.Variant.ID, Kind: r.Kind,
			Home: m.Best, ElapsedMs: m.ElapsedMs, Place: m.Place, Players: players,
		},
		notes: notes{NoMoves: m.Moves == 0, Hints: m.Hints, StartHome: m.StartHome},
	}
	if g.Variant == engine.Custom {
		g.Cards = r.Variant.Rules().Cards()
	}
	return g
}

func (g game) id() result.ID { return result.ID{WatchCode: g.WatchCode, Race: g.Race} }

// counts reports whether a game is in the statistics.
func (g game) counts() bool { return g.Kind != result.Practice && !g.NoMoves }

func (g game) helped() bool { return g.Hints > 0 || g.StartHome > 0 }

func (g game) cleared() bool {
	if g.Variant == engine.Custom {
		return g.Cards > 0 && g.Home == g.Cards
	}
	i := variantNumber(g.Variant)
	return i >= 0 && g.Home == variants[i].Rules.Cards()
}

// won is first place with a score, as a room's series has it, and for a game without a rival it is a clear.
func (g game) won() bool {
	if g.Players > 1 {
		return g.counts() && g.Place == 1 && g.Home > g.StartHome
	}
	return g.counts() && g.cleared()
}

func (g game) view() protocol.Game {
	return protocol.Game{
		Code: g.WatchCode, Race: g.Race, Variant: g.Variant, Kind: kindNames[g.Kind], EndedAt: g.endedAt,
		Home: g.Home, ElapsedMs: g.ElapsedMs, Place: g.Place, Players: g.Players,
		Won: g.won(), Cleared: g.cleared(), Hints: g.Hints, StartHome: g.StartHome, NoMoves: g.NoMoves,
	}
}

// variantNumber returns a variant's position in variants, or -1.
func variantNumber(id string) int {
	return slices.IndexFunc(variants, func(v engine.Variant) bool { return v.ID == id })
}

// timeSize is how many bytes of an entry hold its time: enough for eight thousand years.
const timeSize = 6

func (l line) entry(endedAt int64) string {
	return string(binary.BigEndian.AppendUint64(nil, ^uint64(endedAt))[8-timeSize:]) + string(result.Marshal(l))
}

func (g game) entry() string {
	entry := g.line.entry(g.endedAt)
	if g.notes != (notes{}) {
		entry += string(result.Marshal(g.notes))
	}
	return entry
}

func parseEntry(entry string) (g game, err error) {
	if len(entry) <= timeSize {
		return g, result.ErrDamaged
	}
	data := []byte(entry)
	for _, b := range data[:timeSize] {
		g.endedAt = g.endedAt<<8 | int64(^b)
	}
	if format := data[timeSize]; format > result.Format {
		return g, fmt.Errorf("%w (format %d)", result.ErrNewer, format)
	}
	rest, err := cbor.UnmarshalFirst(data[timeSize+1:], &g.line)
	if err != nil {
		return g, fmt.Errorf("%w: %w", result.ErrDamaged, err)
	} else if len(rest) > 0 {
		err = result.Unmarshal(rest, &g.notes)
	}
	return g, err
}
