package solver

import (
	"slices"

	"fortyrace/engine"
)

// line turns a search's steps into single moves, each of which the engine has accepted on the way
// to end. It reports false if the engine refused one, which would be a bug here.
func (t *table) line(start engine.Position, found []step) (moves []engine.Move, end engine.Position, ok bool) {
	w := lineWriter{table: t, pos: start, ok: true}
	s := t.root
	for _, st := range t.tidy(t.withSafeSteps(found)) {
		w.write(&s, st)
		t.apply(&s, st)
	}
	return w.moves, w.pos, w.ok
}

// withSafeSteps spells out the steps that the search took for granted.
func (t *table) withSafeSteps(found []step) (steps []step) {
	s := t.root
	for i := 0; ; i++ {
		for st, ok := t.safeStep(&s); ok; st, ok = t.safeStep(&s) {
			t.apply(&s, st)
			steps = append(steps, st)
		}
		if i == len(found) {
			return steps
		}
		t.apply(&s, found[i])
		steps = append(steps, found[i])
	}
}

type lineWriter struct {
	*table
	pos   engine.Position
	moves []engine.Move
	ok    bool
}

func (w *lineWriter) play(m engine.Move) {
	w.moves, w.ok = append(w.moves, m), w.ok && w.pos.Play(m) == nil
}

// write plays the moves of a step that is about to be made in s.
func (w *lineWriter) write(s *state, st step) {
	switch {
	case st == turn && int(s.cursor) == len(w.talon):
		if s.waste > 0 {
			w.play(engine.Redeal)
		}
	case st == turn:
		if s.talon[s.cursor/64]>>(s.cursor%64)&1 != 0 {
			w.play(engine.Draw)
		}
	case st.from >= homePile:
		c := w.lead(s, st)
		i := slices.IndexFunc(w.pos.Board().Foundations, func(top engine.Card) bool { return cardOf(top) == c })
		w.play(engine.Transfer(engine.Foundation(i), pileOf(st.to)))
	default:
		w.moveRun(st, w.spareColumns(s, st))
	}
}

// spareColumns lists the empty columns through which a step's run may pass.
func (t *table) spareColumns(s *state, st step) (spare []uint8) {
	for column := range uint8(t.rules.Columns) {
		if st.count > 1 && s.height(column) == 0 && column != st.to {
			spare = append(spare, column)
		}
	}
	return spare
}

// moveRun parks the top of a run in a spare column, moves the rest, and fetches the top. It parks as
// few cards as it can, since those move twice.
func (w *lineWriter) moveRun(st step, spare []uint8) {
	if st.count == 1 || len(spare) == 0 {
		w.play(engine.Transfer(pileOf(st.from), pileOf(st.to)))
		return
	}
	parked := uint8(max(1, int(st.count)-1<<(len(spare)-1)))
	w.moveRun(step{st.from, spare[0], parked}, spare[1:])
	w.moveRun(step{st.from, st.to, st.count - parked}, spare[1:])
	w.moveRun(step{spare[0], st.to, parked}, spare[1:])
}

func pileOf(pile uint8) engine.Pile {
	switch pile {
	case wastePile:
		return engine.Waste
	case homePile:
		return engine.Home
	}
	return engine.Column(int(pile))
}
