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
	open := aloneAgain(r)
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
