package challenge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const idLength = 12

var (
	errNoChallenge = protocol.NotFound.Errorf("There is no such challenge. Check the link.")
	errClosed      = protocol.WrongPhase.Errorf("This challenge has closed.")
)

// Clubs answers for groups. Each method returns nil, or why not.
type Clubs interface {
	MayOrganise(ctx context.Context, group, player string) error
	Admit(ctx context.Context, group, player string) error
	AddEvent(ctx context.Context, group string, event protocol.Listing) error
}

// Challenges are those that players make. It is safe for concurrent use. Its errors are protocol.Errors, or the store's.
type Challenges struct {
	*rounds
	clubs  Clubs
	tables tableCache
}

// NewChallenges returns Challenges whose deals are prepared along with a Daily's.
func NewChallenges(daily *Daily, clubs Clubs) *Challenges {
	return &Challenges{rounds: daily.rounds, clubs: clubs}
}

// record is a challenge as it is stored, for good.
type record struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Unnamed is Name without its maker's, for when they are deleted. It is empty if that is no different.
	Unnamed     string         `json:"unnamed,omitempty"`
	Maker       string         `json:"maker"`
	Variant     engine.Variant `json:"variant"`
	Deals       int            `json:"deals"`
	Best        int            `json:"best"`
	OpensAt     int64          `json:"opensAt"`
	ClosesAt    int64          `json:"closesAt"`
	Group       string         `json:"group,omitempty"`
	MembersOnly bool           `json:"membersOnly,omitempty"`
	// Repeats is the challenge that this one runs again. Next is the id kept for running this one again.
	Repeats string `json:"repeats,omitempty"`
	Next    string `json:"next,omitempty"`

	// Closed and OverAt are the two steps of its end: see settle.
	Closed bool  `json:"closed,omitempty"`
	OverAt int64 `json:"overAt,omitempty"`
	// Revision counts the changes to its boards that a table in memory must not outlive.
	Revision int `json:"revision,omitempty"`
}

func recordKey(id string) string { return "challenge/" + id }

// ownSet has the challenges that a player has made or begun, by the time of their making.
func ownSet(player string) string { return "challenges/own/" + player }

// madeSet has the challenges that a player made, by their closing times, until those have passed.
func madeSet(player string) string { return "challenges/made/" + player }

func (ch record) open(now int64) bool { return !ch.Closed && now < ch.ClosesAt }

func (ch record) part(deal int) part {
	return part{result.ChallengeDeal{ID: ch.ID, Deal: deal}, ch.Variant, ch.OpensAt}
}

func (ch record) parts() []part {
	parts := make([]part, ch.Deals)
	for i := range parts {
		parts[i] = ch.part(i + 1)
	}
	return parts
}

// partAsked is part for a number that a caller gave.
func (ch record) partAsked(deal int) (part, error) {
	if deal < 1 || deal > ch.Deals {
		return part{}, protocol.NotFound.Errorf("This challenge's deals are numbered from 1 to %d.", ch.Deals)
	}
	return ch.part(deal), nil
}

// part is one deal of a challenge, and a round.
type part struct {
	result.ChallengeDeal
	variant engine.Variant
	opensAt int64
}

func (p part) key(parts ...string) string {
	return fmt.Sprintf("%s/%d/%s", recordKey(p.ID), p.Deal, strings.Join(parts, "/"))
}

func (p part) game() engine.Variant { return p.variant }
func (part) origin() int64          { return 0 }
func (part) keptRuns() int          { return 0 }

func (p part) setup() race.Setup {
	return race.Setup{Variant: p.variant, Challenge: p.ChallengeDeal, SealedUntil: result.Indefinitely}
}

func (p part) listing(player string) (string, store.Ranked) {
	return ownSet(player), store.Ranked{Member: p.ID, Score: p.opensAt}
}

// read takes an id in any case, and with the spaces or the full stop that a pasted link can bring.
func (c *Challenges) read(ctx context.Context, id string) (ch record, value []byte, err error) {
	id = strings.ToLower(strings.Trim(id, " ."))
	if len(id) != idLength || strings.Contains(id, "/") {
		return ch, nil, errNoChallenge
	}
	if value, err = c.get(ctx, recordKey(id)); value == nil {
		return ch, nil, cmp.Or[error](err, errNoChallenge)
	}
	err = json.Unmarshal(value, &ch)
	return ch, value, err
}

// change edits a challenge. Of edits that cross, each sees the one before it.
func (c *Challenges) change(ctx context.Context, id string, edit func(*record) error) (record, error) {
	for {
		ch, old, err := c.read(ctx, id)
		if err == nil {
			err = edit(&ch)
		}
		if err != nil {
			return ch, err
		}
		next, _ := json.Marshal(ch) // A record always can be.
		if holds, err := c.Store.Swap(ctx, recordKey(ch.ID), old, next, 0); err != nil || bytes.Equal(holds, next) {
			return ch, err
		}
	}
}

// revise follows a change to a challenge's boards that its table must show at once.
func (c *Challenges) revise(ctx context.Context, id string) error {
	_, err := c.change(ctx, id, func(ch *record) error {
		ch.Revision++
		return nil
	})
	return err
}

// event has all of a Listing that the record alone knows.
func (ch record) event() protocol.Listing {
	return protocol.Listing{
		Kind: protocol.ChallengeEvent, ID: ch.ID, Name: ch.Name, VariantName: ch.Variant.Name, Rounds: ch.Deals,
		OpensAt: ch.OpensAt, ClosesAt: ch.ClosesAt, Over: ch.OverAt != 0, MembersOnly: ch.MembersOnly, Repeats: ch.Repeats,
	}
}
