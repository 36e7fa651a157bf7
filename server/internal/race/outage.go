package race

import "slices"

// The race's own clocks run on through an outage: the countdown, the time limit, a last call after a clear, and the bots.
// A grace period for someone's silence or absence doesn't, since nobody could have ended it.

// reconnectTime is counted as part of every outage, as clients need a moment to find that it is over.
const reconnectTime = 5_000

// Outage is a time in which nobody could reach a room.
type Outage struct{ From, To int64 }

// graceEnd returns when a grace period of some length that began at since runs out.
func (s *State) graceEnd(since, length int64) int64 {
	end := since + length
	for _, o := range s.outages {
		if o.To > since && o.From < end {
			end += o.To - max(o.From, since)
		}
	}
	return end
}

// InGrace reports whether the room may have a grace period running or about to begin, which an outage would interrupt.
func (s *State) InGrace() bool {
	if s.Solo() || s.Due(0) == 0 {
		return false
	}
	return s.limitsIdling() || slices.ContainsFunc(s.Members, func(m *Member) bool { return !m.Online && !m.Left })
}

// Interrupt is Decide for an outage that has ended, and must come before any command that follows the outage.
// It takes no transition that fell due later than the outage began, and is safe to repeat.
func Interrupt(s *State, o Outage) (*State, []Entry) {
	d := draft{State: s, from: s, now: max(o.From, s.At)}
	if o.To <= max(d.now, s.outagesEnd()) || !s.InGrace() {
		return s, nil
	}
	if d.catchUp(); d.InGrace() {
		d.require(resultsFormat)
		d.emit(interrupted{o.To + reconnectTime})
	}
	return d.State, d.entries
}

func (s *State) outagesEnd() int64 {
	if len(s.outages) == 0 {
		return 0
	}
	return s.outages[len(s.outages)-1].To
}

// interrupted is an outage, which began at the entry's own time.
type interrupted struct {
	Until int64 `json:"until"`
}

func (interrupted) kind() string { return "outage" }

func (e interrupted) apply(s *State) error {
	o, earlier := Outage{s.At, e.Until}, s.outages
	if o.To <= max(o.From, s.outagesEnd()) {
		return errOutOfPlace
	}
	if last := len(earlier) - 1; last >= 0 && o.From <= earlier[last].To {
		o.From, earlier = earlier[last].From, earlier[:last]
	}
	s.outages = append(slices.Clip(earlier), o)
	return nil
}
