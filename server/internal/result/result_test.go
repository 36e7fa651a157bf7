package result

import (
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

func randomTurns(r *rand.Rand, count int) []Turn {
	var t Turn
	turns := make([]Turn, count)
	for i := range turns {
		t.Ms += []int64{0, r.Int64N(5000), r.Int64N(1 << 32)}[r.IntN(3)]
		t.Home = max(0, t.Home+r.IntN(5)-2)
		t.Best = max(t.Best, t.Home+r.IntN(4)/3)
		t.Moves = make([]engine.Move, 1+r.IntN(4)/3*r.IntN(300))
		for j := range t.Moves {
			from, to := r.IntN(len(piles)), r.IntN(len(piles))
			if t.Moves[j] = engine.Transfer(piles[from], piles[to]); from == to {
				t.Moves[j] = wordMoves[1+r.IntN(4)]
			}
		}
		turns[i] = t
	}
	return turns
}

func TestPackedTurnsUnpackAsTheyWere(t *testing.T) {
	for seed := range uint64(100) {
		want := randomTurns(rand.New(rand.NewPCG(seed, 1)), 1+int(seed))
		if got, err := Pack(want).Turns(); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %v gave %v, %v", seed, want, got, err)
		}
	}
}

func TestEveryPileThatTheRulesAllowHasANumber(t *testing.T) {
	for _, beyond := range []engine.Rules{{Decks: 4, Columns: 17, Rows: 1, Passes: 1}, {Decks: 5, Columns: 8, Rows: 1, Passes: 1}} {
		if beyond.Validate() == nil {
			t.Errorf("%v is allowed now, so its new piles must be added at the end of piles", beyond)
		}
	}
}

// sample has every field set but the reasons, which a result may lack.
func sample() *Result {
	turns := []Turn{
		{Ms: 1500, Moves: []engine.Move{engine.Draw}},
		{Ms: 2000, Moves: []engine.Move{engine.Transfer(engine.Column(1), engine.Home)}, Home: 1, Best: 1},
		{Ms: 9000, Moves: []engine.Move{engine.Transfer(engine.Column(15), engine.Foundation(2)), engine.Undo, engine.Redeal, engine.Restart}, Best: 2},
	}
	return &Result{
		ID: ID{"BCDFGHJKMN", 3}, Code: "BCDFGH", Kind: Daily, Variant: VariantOf(engine.Variants()[2]),
		Settings: Settings{
			Preset: protocol.Strict, Seats: 1, LimitSeconds: 1800, CountdownSeconds: 3, Format: protocol.FirstTo, Target: 26,
			LastCallSeconds: 60, Proven: true, Difficulty: protocol.Hard, Hints: true, SpectatorChat: true, Locked: true,
		},
		Deal: Deal{83, "SALT", true, protocol.Easy}, Public: true, Attempt: &Attempt{"ann", "2028-02-28", 1000},
		SealedUntil: 90_000, DealAt: 4000, EndedAt: 20_000,
		Members: []Member{{
			ID: "ann", Name: "Ann", Bot: protocol.Easy, Host: true, Wins: 1, Points: 2, Place: 1, Waiting: true, Outcome: protocol.Resigned,
			Home: 3, Best: 4, ElapsedMs: 9000, Moves: 6, Hints: 7, Opening: 2, Game: Pack(turns),
		}},
		Ghosts: []Ghost{{"ben", "Ben", Marks{300, 300, 70_000}}},
	}
}

// These bytes are in people's stores. Whatever changes, they must go on meaning the same.
func TestFormat2ReadsAsItAlwaysHas(t *testing.T) {
	const (
		main = "02ae016a4243444647484a4b4d4e02030366424344464748040305a801686c6f7765722d343802684c6f7765722034380302040805050602070108f5" +
			"06ac01667374726963740201031907080403056866697273742d746f06181a07183c08f50964686172640af50bf50cf507a4011853026453414c5403" +
			"f504646561737908f509a30163616e6e026a323032382d30322d3238031903e80a1a00015f900b190fa00c194e200d81ae0163616e6e026465617379" +
			"03f504010502060107f5086872657369676e656409030a040b1923280c060d070e020e81a2016362656e0246ac0200c4a004"
		names = "028263416e6e6342656e"
		game  = "f02e11d10f31e2da01040002001114332244"
	)
	unhex := func(text string) []byte {
		data, _ := hex.DecodeString(text)
		return data
	}
	got, err := Decode(unhex(main), unhex(names))
	if err != nil {
		t.Fatal(err)
	}
	if got.Members[0].Game = unhex(game); !reflect.DeepEqual(got, sample()) {
		t.Errorf("they read as %+v", got)
	}

	withReasons := strings.NewReplacer("02ae01", "02af01", "0d81ae", "0d81af", "0d070e02", "0d070e020f646c656674").Replace(main) + "0f68616c6c2d646f6e65"
	if got, err = Decode(unhex(withReasons), nil); err != nil || got.EndReason != protocol.ReasonAllDone || got.Members[0].Reason != protocol.ReasonLeft {
		t.Errorf("with reasons, they read as %+v, %v", got, err)
	}
}

func TestANewerResultIsToldFromADamagedOne(t *testing.T) {
	data, names := sample().Encode(), sample().EncodeNames()
	for _, test := range []struct {
		what        string
		data, names []byte
		want        error
	}{
		{"a later format", append([]byte{Format + 1}, data[1:]...), names, ErrNewer},
		{"cut short", data[:len(data)-1], names, ErrDamaged},
		{"empty", nil, names, ErrDamaged},
		{"an unknown field", Marshal(map[int]int{99: 1}), nil, ErrDamaged},
		{"too few names", data, Marshal([]string{"Ann"}), ErrDamaged},
	} {
		if _, err := Decode(test.data, test.names); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", test.what, err, test.want)
		}
	}
}

func TestNamesThatAreAlikeAreNumbered(t *testing.T) {
	var labels []string
	labeller := Labeller{}
	for _, name := range []string{"Sam", "Sam (2)", "SAM", "Ｓam", "Sam (3)"} {
		labels = append(labels, labeller.Label(name))
	}
	if got := strings.Join(labels, ", "); got != "Sam, Sam (2), SAM (3), Ｓam (4), Sam (3) (2)" {
		t.Errorf("the labels are %s", got)
	}
}

// Whatever decodes must also be safe to show.
func FuzzResult(f *testing.F) {
	f.Add(sample().Encode(), sample().EncodeNames(), []byte(sample().Members[0].Game))
	f.Fuzz(func(t *testing.T, data, names, game []byte) {
		if turns, err := Game(game).Turns(); err == nil {
			if again, err := Pack(turns).Turns(); err != nil || !reflect.DeepEqual(again, turns) {
				t.Fatalf("%v packs to %v, %v", turns, again, err)
			}
			MarksOf(turns)
		}
		r, err := Decode(data, names)
		if err != nil {
			return
		}
		for i := range r.Members {
			r.Members[i].Game = game
		}
		_, _ = r.Replay(true, r.SealedUntil) // Damage in the game is an error, and not a panic.
	})
}
