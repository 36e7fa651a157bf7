package engine

// Game is a position with its history. It is a value: a copy is cheap, and playing on it leaves the
// original alone, so a batch of moves can be tried on a copy and kept only if all are legal.
type Game struct {
	now      Position
	dealt    *Position // never written to
	latest   movePage
	standing int32
	seen     int32
}

// pageMoves fills a movePage to 48 bytes, so a long game takes under three bytes a move.
const pageMoves = 20

// movePage holds some of the moves standing. A game has the latest page to itself.
// Those before it are full and never written to, so copies of the game share them.
type movePage struct {
	before *movePage
	moves  [pageMoves]Move
}

func (g *Game) push(m Move) {
	at := g.standing % pageMoves
	if at == 0 && g.standing > 0 {
		g.latest = movePage{before: new(g.latest)}
	}
	g.latest.moves[at] = m
	g.standing++
}

func (g *Game) pop() (m Move) {
	g.standing--
	at := g.standing % pageMoves
	m, g.latest.moves[at] = g.latest.moves[at], 0
	if at == 0 && g.standing > 0 {
		g.latest = *g.latest.before
	}
	return m
}

// NewGame starts a game on a layout, as [NewPosition] sets it out.
func NewGame(rules Rules, layout Layout) (Game, error) {
	dealt, err := NewPosition(rules, layout)
	if err != nil {
		return Game{}, err
	}
	return Game{now: dealt, dealt: &dealt}, nil
}

// Play is [Position.Play] with [Undo] and [Restart] as well. Every move takes constant time.
func (g *Game) Play(m Move) error {
	switch {
	case m == Undo && g.standing > 0:
		g.now.unplay(g.pop())
	case m == Restart && g.standing > 0:
		g.now, g.latest, g.standing = *g.dealt, movePage{}, 0
	default:
		played, err := g.now.play(m)
		if err != nil {
			return err
		}
		g.push(played)
		g.seen = max(g.seen, int32(g.now.Drawn()))
	}
	return nil
}

// Position returns a copy of the current position.
func (g *Game) Position() Position { return g.now }

// Board returns the face-up cards.
func (g *Game) Board() Board { return g.now.Board() }

// Home is the number of cards on the foundations.
func (g *Game) Home() int { return g.now.Home() }

// Won reports whether every card is home.
func (g *Game) Won() bool { return g.now.Won() }

// Standing is the number of moves made and not taken back.
func (g *Game) Standing() int { return int(g.standing) }

// Seen is how many cards of the dealt stock have ever been drawn. Undo and restart don't lower it.
func (g *Game) Seen() int { return int(g.seen) }

// WasteTop is the top card of the waste, or no card. After a draw it is the card drawn.
func (g *Game) WasteTop() Card { return g.now.top(Waste) }
