package archive

import (
	"cmp"
	"context"
	"slices"

	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const (
	// maxRivals is how many rivals' scores are kept. Beyond that, those who were raced least and longest ago are forgotten.
	maxRivals = 500
	// racesAtOnce is how many races' places are read in one call.
	racesAtOnce = 100
	// rivalsVersion is raised whenever a change here would make a stored checkpoint wrong.
	rivalsVersion = "1"
)

func rivalsKey(player string) string { return "live/rivals/" + player }

// A race's places are one value, which all its racers' scores are counted from. So a race of any size costs
// one write. They outlast the result, and hold no name.
func placesKey(id result.ID) string { return "places/" + id.String() }

// placed is a person who made a move in a race.
type placed struct {
	_      struct{} `cbor:",toarray"`
	Player string
	Place  int
	// Scored says that they got a card home, beyond any head start.
	Scored bool
}

// placesOf returns nil for a result that is no head-to-head.
func placesOf(r *result.Result) (places []placed) {
	for _, m := range r.Racers() {
		if m.Bot == "" && m.Moves > 0 {
			places = append(places, placed{Player: m.ID, Place: m.Place, Scored: m.Best > m.StartHome})
		}
	}
	if r.Kind != result.Race || len(places) < 2 {
		return nil
	}
	return places
}

func (a Archive) putPlaces(ctx context.Context, r *result.Result) error {
	places := placesOf(r)
	if places == nil {
		return nil
	}
	return a.Store.Put(ctx, placesKey(r.ID), result.Marshal(places), 0)
}

type headToHead struct {
	_         struct{} `cbor:",toarray"`
	Won, Lost int
	LastAt    int64
}

// rivalScores are by the ids that the races were run under.
type rivalScores map[string]headToHead

func (rs *rivalScores) add(player string, h headToHead) {
	if *rs == nil {
		*rs = rivalScores{}
	}
	old := (*rs)[player]
	(*rs)[player] = headToHead{Won: old.Won + h.Won, Lost: old.Lost + h.Lost, LastAt: max(old.LastAt, h.LastAt)}
}

func (rs *rivalScores) Append(newer *rivalScores) {
	for player, h := range *newer {
		rs.add(player, h)
	}
	rs.trim()
}

func (rs *rivalScores) trim() {
	if len(*rs) > maxRivals {
		for _, rival := range rs.ranked()[maxRivals:] {
			delete(*rs, rival.Player)
		}
	}
}

// ranked puts those who were raced most first, and of equals the latest.
func (rs *rivalScores) ranked() []protocol.Rival {
	rivals := make([]protocol.Rival, 0, len(*rs))
	for player, h := range *rs {
		rivals = append(rivals, protocol.Rival{Player: player, Won: h.Won, Lost: h.Lost, LastAt: h.LastAt})
	}
	slices.SortFunc(rivals, func(a, b protocol.Rival) int {
		if order := cmp.Or(cmp.Compare(b.Won+b.Lost, a.Won+a.Lost), cmp.Compare(b.LastAt, a.LastAt)); order != 0 {
			return order
		}
		return cmp.Compare(a.Player, b.Player)
	})
	return rivals
}

// addRace finds the player by their place, as they may have raced under another id.
func (rs *rivalScores) addRace(g game, places []placed) {
	own := slices.IndexFunc(places, func(p placed) bool { return p.Place == g.Place })
	for i, rival := range places {
		switch {
		case own < 0 || i == own || !rival.Scored && !places[own].Scored:
		case g.Place < rival.Place:
			rs.add(rival.Player, headToHead{Won: 1, LastAt: g.endedAt})
		default:
			rs.add(rival.Player, headToHead{Lost: 1, LastAt: g.endedAt})
		}
	}
}

// Resolver returns, for each id, the present id of whoever has it.
type Resolver func(ctx context.Context, ids ...string) ([]string, error)

// Rivals returns a player's score against each person whom they have raced, most raced first, without names.
func (a Archive) Rivals(ctx context.Context, player string, resolve Resolver, pace Pace) ([]protocol.Rival, error) {
	scores, err := digester[rivalScores, *rivalScores]{
		Archive: a, player: player, key: rivalsKey(player), basis: rivalsVersion, pace: pace,
		prepend: func(rs *rivalScores, games []game) error { return a.addRaces(ctx, rs, games, pace) },
	}.read(ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	for id := range *scores {
		ids = append(ids, id)
	}
	present, err := resolve(ctx, ids...)
	if err != nil {
		return nil, err
	}
	var people rivalScores
	for i, id := range ids {
		if present[i] != player {
			people.add(present[i], (*scores)[id])
		}
	}
	return people.ranked(), nil
}

func (a Archive) addRaces(ctx context.Context, rs *rivalScores, games []game, pace Pace) error {
	races := slices.DeleteFunc(slices.Clone(games), func(g game) bool { return g.Kind != result.Race || g.Players < 2 || !g.counts() })
	for races := range slices.Chunk(races, racesAtOnce) {
		decoders, err := a.readPlaces(ctx, races)
		if err != nil {
			return err
		}
		racers := 0
		for _, g := range races {
			racers += g.Players
		}
		err = pace(racers, func() error {
			for i, g := range races {
				rs.addRace(g, decoders[i]())
			}
			// Trimming seldom lets a rival who is met now and then gather a score first.
			if len(*rs) > 20*maxRivals {
				rs.trim()
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// readPlaces returns a function for each race that decodes its places, or gives none if they are gone or can't be read.
// A race from before places were kept has them in its result.
func (a Archive) readPlaces(ctx context.Context, races []game) ([]func() []placed, error) {
	keys := make([]string, len(races))
	for i, g := range races {
		keys[i] = placesKey(g.id())
	}
	values, err := a.Store.GetAll(ctx, keys)
	if err != nil {
		return nil, err
	}
	var (
		decoders   = make([]func() []placed, len(races))
		missing    []int
		resultKeys []string
	)
	for i, value := range values {
		decoders[i] = func() (places []placed) {
			if result.Unmarshal(value, &places) != nil {
				return nil
			}
			return places
		}
		if value == nil {
			missing, resultKeys = append(missing, i), append(resultKeys, resultKey(races[i].id()))
		}
	}
	if missing == nil {
		return decoders, nil
	}
	results, err := a.Store.GetAll(ctx, resultKeys)
	for n, value := range results {
		decoders[missing[n]] = func() []placed {
			if r, err := result.Decode(value, nil); err == nil {
				return placesOf(r)
			}
			return nil
		}
	}
	return decoders, err
}
