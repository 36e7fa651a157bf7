package deals

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	// maxShared is how many deals of one rule set and grade are kept to share. The oldest make way.
	maxShared = 512
	// A named variant that has fewer than fewShared of a grade gets new ones whatever the budget says.
	fewShared = 32

	// The budget is a new deal every freshInterval, and at most freshBurst at once.
	freshInterval = 2 * time.Second
	freshBurst    = 60
	// emptyCost is charged for custom rules that have no deal yet, as the search may work long for one, and in vain.
	emptyCost = 15
)

// Stock hands out proven deals for browsers to keep. Solo seeds are no secret, so players share them: an order
// gets new deals while the server's budget lasts, and then some that others have had. However much is
// ordered, the search therefore has only so much to replace, and the pool's secret deals are never touched.
// It is safe for concurrent use.
type Stock struct {
	pool   *Pool
	shared store.Ranks
	now    func() int64
	budget *rate.Limiter
}

// Stocked is a deal with the opening of its endgame, which is missing if the pool had no line for it.
type Stocked struct {
	race.Deal
	Opening result.Game `json:"opening,omitempty"`
}

// EndgameOpening packs the beginning of a line, up to half the pack home. It returns nil if the line doesn't get that far.
func EndgameOpening(rules engine.Rules, seed engine.Seed, line []engine.Move) result.Game {
	game, err := engine.NewGame(rules, engine.Deal(rules, seed))
	for i := 0; i < len(line) && err == nil; i++ {
		if err = game.Play(line[i]); game.Home() == rules.Cards()/2 {
			return result.Pack([]result.Turn{{Moves: line[:i+1], Home: game.Home(), Best: game.Home()}})
		}
	}
	return nil
}

// NewStock returns a Stock that takes its new deals from a pool. Now is in Unix milliseconds.
func NewStock(pool *Pool, shared store.Ranks, now func() int64) *Stock {
	return &Stock{pool, shared, now, rate.NewLimiter(rate.Every(freshInterval), freshBurst)}
}

// sharedSet is the name of the ranked set of a grade's shared deals, by when they were added.
func (k kind) sharedSet(grade protocol.Difficulty) string { return k.queue(grade) + "/shared" }

// Take returns up to count different deals of the grade that was ordered. If there is none, it gives one of the nearest grade, or nothing.
func (s *Stock) Take(ctx context.Context, order race.Order, count int) ([]Stocked, error) {
	k := kind{order.Rules, true}
	exact, near := choices(order.Difficulty)
	deals, err := s.take(ctx, k, order.Difficulty, exact, count)
	for _, grade := range near {
		if len(deals) == 0 && err == nil {
			deals, err = s.take(ctx, k, order.Difficulty, []protocol.Difficulty{grade}, 1)
		}
	}
	return deals, err
}

func (s *Stock) take(ctx context.Context, k kind, wanted protocol.Difficulty, from []protocol.Difficulty, count int) ([]Stocked, error) {
	sizes, total := make([]int, len(from)), 0
	for i, grade := range from {
		below, err := s.shared.Below(ctx, k.sharedSet(grade), 1<<53)
		if err != nil {
			return nil, err
		}
		sizes[i], total = below[0], total+below[0]
	}
	deals, err := s.takeNew(ctx, k, wanted, from, count, total)
	if err != nil {
		return nil, err
	}
	var old []Stocked
	for i := 0; i < len(from) && len(deals) < count; i++ {
		some, err := s.sample(ctx, k.sharedSet(from[i]), sizes[i], count)
		if err != nil {
			return nil, err
		}
		old = append(old, some...)
	}
	rand.Shuffle(len(old), func(i, j int) { old[i], old[j] = old[j], old[i] })
	for _, deal := range old {
		if len(deals) < count && !slices.ContainsFunc(deals, func(d Stocked) bool { return d.Seed == deal.Seed }) {
			deals = append(deals, deal)
		}
	}
	return deals, nil
}

// takeNew moves deals from the pool to the shared ones, of which there were so many. It waits for the search only if there were none.
func (s *Stock) takeNew(ctx context.Context, k kind, wanted protocol.Difficulty, from []protocol.Difficulty, count, shared int) (deals []Stocked, err error) {
	named := engine.VariantOf(k.rules).ID != engine.Custom
	free := named && shared < fewShared*len(from)
	if !named && shared == 0 && !s.budget.AllowN(time.Now(), emptyCost) {
		return nil, nil
	}
	for len(deals) < count && (free || s.budget.Allow()) {
		var proof Proof
		order := slices.Clone(from)
		rand.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		if shared+len(deals) == 0 && (wanted == "" || wanted == from[0]) {
			proof, err = s.pool.popOrWait(ctx, k, wanted, order)
		} else {
			proof, err = s.pool.pop(ctx, k, order)
		}
		s.pool.request(k, wanted)
		if errors.Is(err, store.ErrNotFound) {
			break
		} else if err != nil {
			return nil, err
		}
		deal := Stocked{proof.Deal, EndgameOpening(k.rules, proof.Seed, proof.Line)}
		if err := s.share(ctx, k, deal, named); err != nil {
			return nil, err
		}
		deals = append(deals, deal)
	}
	return deals, nil
}

func (s *Stock) share(ctx context.Context, k kind, deal Stocked, named bool) error {
	set, keep := k.sharedSet(deal.Difficulty), customTTL
	if named {
		keep = namedTTL
	}
	member, _ := json.Marshal(deal) // It always encodes.
	if err := s.shared.Rank(ctx, set, keep, store.Ranked{Member: string(member), Score: s.now()}); err != nil {
		return err
	}
	size, err := s.shared.Below(ctx, set, 1<<53)
	if err != nil || size[0] <= maxShared {
		return err
	}
	oldest, err := s.shared.Range(ctx, set, 0, size[0]-maxShared)
	for i := 0; i < len(oldest) && err == nil; i++ {
		err = s.shared.Unrank(ctx, set, oldest[i].Member)
	}
	return err
}

// sample returns up to count neighbours from a random place in a set.
func (s *Stock) sample(ctx context.Context, set string, size, count int) ([]Stocked, error) {
	if size == 0 {
		return nil, nil
	}
	members, err := s.shared.Range(ctx, set, rand.IntN(max(size-count, 0)+1), count)
	deals := make([]Stocked, len(members))
	for i := 0; i < len(members) && err == nil; i++ {
		err = json.Unmarshal([]byte(members[i].Member), &deals[i])
	}
	return deals, err
}
