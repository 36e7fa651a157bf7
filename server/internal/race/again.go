package race

import (
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// AgainstGhost returns the opening of a solo room on a finished race's deal, against a player's recorded progress.
// It begins from the same position as that player's game did.
func AgainstGhost(r *result.Result, player string, now int64) (Open, error) {
	turns, err := r.Turns(player, now)
	if err != nil {
		return Open{}, err
	}
	open := aloneAgain(r)
	open.Setup.Ghosts = []Ghost{{Player: player, Name: r.Racer(player).Name, Marks: result.MarksOf(turns)}}
	settings := &open.Setup.Settings
	settings.Preset, settings.Hints = r.Settings.Preset, r.Settings.Hints
	settings.Format, settings.Target = r.Settings.Format, r.Settings.Target
	settings.LimitSeconds, settings.CountdownSeconds = r.Settings.LimitSeconds, defaultCountdown
	if settings.StartHome = r.Racer(player).StartHome; settings.StartHome > 0 && len(turns) > 0 {
		open.Line = NewLine(r.Variant.Rules(), r.Deal.Seed, turns[0].Moves)
	}
	return open, nil
}

// CarryOn returns the opening of an unranked solo game from where a player
// stopped in a finished race. A sealed deal stays sealed.
func CarryOn(r *result.Result, player string, now int64) (Open, error) {
	turns, err := r.Turns(player, max(now, r.SealedUntil))
	if err != nil {
		return Open{}, err
	}
	if r.Racer(player).Home == r.Variant.Rules().Cards() {
		return Open{}, protocol.WrongPhase.Errorf("That game is won, so there is nothing to carry on.")
	}
	return practiceAfter(r, player, turns, now)
}

// PlayFrom returns the opening of an unranked solo game from the position after so many moves of a player's record.
func PlayFrom(r *result.Result, player string, after int, now int64) (Open, error) {
	turns, err := r.Turns(player, now)
	if err != nil {
		return Open{}, err
	}
	var played []result.Turn
	moves := 0
	for _, t := range turns {
		if moves < after {
			played = append(played, result.Turn{Moves: t.Moves[:min(len(t.Moves), after-moves)]})
		}
		moves += len(t.Moves)
	}
	if err := within("The number of moves to play from", after, r.Racer(player).StartMoves, moves); err != nil {
		return Open{}, err
	}
	open, err := practiceAfter(r, player, played, now)
	if err == nil && open.Opening != nil && open.Opening.run.game.Won() {
		return Open{}, protocol.WrongPhase.Errorf("The game is won at that point, so there is nothing to play.")
	}
	return open, err
}

// practiceAfter opens an unranked solo game from the first turns of a player's game.
func practiceAfter(r *result.Result, player string, turns []result.Turn, now int64) (open Open, err error) {
	open = aloneAgain(r)
	open.Setup.Unranked, open.Start = true, true
	if r.Sealed(now) {
		open.Deal, open.Setup.Seed = new(r.Deal), nil
		open.Setup.SealedUntil, open.Setup.Challenge, open.Setup.Settings.Hints = r.SealedUntil, r.Challenge, false
	}
	if len(turns) > 0 {
		open.Opening, err = NewOpening(open.Setup, r.Deal.Seed, turns, r.Racer(player).StartHome)
	}
	return open, err
}

func aloneAgain(r *result.Result) Open {
	deal := r.Deal.AsKnown()
	return Open{Deal: deal, Setup: SoloSetup(r.Variant.Engine(), &deal.Seed)}
}
