package archive

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"fortyrace/server/protocol"
)

func summaryKey(player string) string { return "live/summary/" + player }

// summaryVersion is raised whenever a change to tally would make a stored checkpoint wrong.
const summaryVersion = 1

// tallies has a tally for every filter that chooses a game, since streaks can't be added up from those of the parts.
type tallies map[Filter]*tally

// of returns a filter's tally, which it adds if need be.
func (ts *tallies) of(f Filter) *tally {
	if *ts == nil {
		*ts = tallies{}
	}
	if (*ts)[f] == nil {
		(*ts)[f] = new(tally)
	}
	return (*ts)[f]
}

func (ts *tallies) Append(newer *tallies) {
	for f, t := range *newer {
		ts.of(f).append(t)
	}
}

// Summary returns the figures of those of a player's games that a filter chooses, with the months of a time zone.
func (a Archive) Summary(ctx context.Context, player string, f Filter, zone *time.Location, pace Pace) (protocol.Summary, error) {
	// A game is listed before it is scored, so in this order no new one is taken for undated.
	scored, err := a.countScores(ctx, player)
	if err != nil {
		return protocol.Summary{}, err
	}
	listed, err := digester[tallies, *tallies]{
		Archive: a, player: player, key: summaryKey(player), basis: fmt.Sprint(summaryVersion, len(variants), zone), pace: pace,
		prepend: func(ts *tallies, games []game) error {
			return pace(len(games), func() error {
				for _, g := range games {
					month := monthOf(g.endedAt, zone)
					for _, f := range g.filters() {
						ts.of(f).prepend(g, month)
					}
				}
				return nil
			})
		},
	}.read(ctx)
	if err != nil {
		return protocol.Summary{}, err
	}
	for variant := range scored {
		scored[variant] -= listed.of(Filter{Variant: variant}).Played.total()
	}
	var undated tallies
	if f.Kind == 0 && anyLeft(scored) {
		if undated, err = a.undatedTallies(ctx, player, scored, pace); err != nil {
			return protocol.Summary{}, err
		}
	}
	summary := summarize(f, listed, &undated)
	summary.TimeZone = zone.String()
	return summary, nil
}

func summarize(f Filter, listed, undated *tallies) protocol.Summary {
	whole := func(f Filter) *tally {
		if (*undated)[f] == nil {
			return listed.of(f)
		}
		both := new(tally)
		both.append(undated.of(f))
		both.append(listed.of(f))
		return both
	}
	total := whole(f)
	s := protocol.Summary{
		Total: total.figures(), Variants: []protocol.VariantFigures{}, Kinds: []protocol.KindFigures{},
		Months: total.months(), Undated: total.Played.of(noMonth), Uncounted: total.Uncounted,
	}
	for _, v := range variants {
		if f.Variant != "" && f.Variant != v.ID {
			continue
		}
		if figures := whole(Filter{v.ID, f.Kind}).figures(); figures.Played > 0 {
			s.Variants = append(s.Variants, protocol.VariantFigures{Variant: v.ID, VariantName: v.Name, Figures: figures})
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(kindNames)) {
		if f.Kind != 0 && f.Kind != kind {
			continue
		}
		if figures := listed.of(Filter{f.Variant, kind}).figures(); figures.Played > 0 {
			s.Kinds = append(s.Kinds, protocol.KindFigures{Kind: kindNames[kind], Figures: figures})
		}
	}
	if s.Undated > 0 {
		s.Kinds = append(s.Kinds, protocol.KindFigures{Figures: undated.of(f).figures()})
	}
	return s
}
