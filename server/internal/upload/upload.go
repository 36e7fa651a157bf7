// Package upload takes in solo games that were played away from the server. It replays
// each one (replay.go), and keeps it as an ordinary result, once however often it is sent.
package upload

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// Uploads is safe for concurrent use, on any number of servers.
type Uploads struct {
	Store        store.Values
	Guests       player.Guests
	NewWatchCode func(context.Context) (string, error)
	// Enter puts a result in the archive and in its player's history. It is safe to repeat.
	Enter func(context.Context, *result.Result) error
}

// A receipt is stored before its game, and whoever stores it first decides what the game is. Until the game
// is in the archive the receipt holds it, so that a repeat can finish what a server that died had begun.
// Then it shrinks, and stays for good: history outlasts results, and so must the means to know a repeat.
type receipt struct {
	Code   string `cbor:"1,keyasint"`
	Digest []byte `cbor:"2,keyasint"`
	// Result, without names, and Game are there until they have been entered.
	Result []byte      `cbor:"3,keyasint,omitempty"`
	Game   result.Game `cbor:"4,keyasint,omitempty"`
}

// receiptKey is a hash, so that each player has ids of their own, and a receipt that outlasts its player leads to nobody.
func receiptKey(player, id string) string {
	sum := sha256.Sum256([]byte(id + player))
	return "upload/" + base64.RawURLEncoding.EncodeToString(sum[:15])
}

// digest tells one game from another, whenever and by whom it is sent.
func (g Game) digest() []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s %s", uint64(g.result.Deal.Seed), g.id, g.result.Members[0].Game))
	return sum[:8]
}

// Keep makes a game a player's, unless it has been kept before, and returns its watch code.
func (u Uploads) Keep(ctx context.Context, player string, g Game) (string, error) {
	key, held, err := u.find(ctx, player, g)
	if err == nil && held == nil {
		held, err = u.claim(ctx, key, player, g)
	}
	if err != nil {
		return "", err
	}
	var r receipt
	if err := result.Unmarshal(held, &r); err != nil || r.Result == nil {
		return r.Code, err
	}
	if err := u.enter(ctx, r); err != nil {
		return "", err
	}
	_, err = u.Store.Swap(ctx, key, held, result.Marshal(receipt{Code: r.Code, Digest: r.Digest}), 0)
	return r.Code, err
}

// find returns a game's receipt and its key, or else the key for a new one. It looks under every guest that was merged
// into the player. Another guest's receipt counts only for the very same game, so that an id alone reveals nothing.
func (u Uploads) find(ctx context.Context, player string, g Game) (key string, held []byte, err error) {
	person, err := u.Guests.Person(ctx, player)
	if err != nil {
		return "", nil, err
	}
	own := person.IDs()
	var keys []string
	for _, id := range slices.Concat(own, g.sentAs) {
		keys = append(keys, receiptKey(id, g.id))
	}
	values, err := u.Store.GetAll(ctx, keys)
	for i, value := range values {
		var r receipt
		if value != nil && (i < len(own) || result.Unmarshal(value, &r) == nil && bytes.Equal(r.Digest, g.digest())) {
			return keys[i], value, err
		}
	}
	return receiptKey(player, g.id), nil, err
}

// claim stores a receipt unless another request just has, and returns the one that is stored.
func (u Uploads) claim(ctx context.Context, key, player string, g Game) ([]byte, error) {
	code, err := u.NewWatchCode(ctx)
	if err != nil {
		return nil, err
	}
	r, member := g.result, g.result.Members[0]
	member.ID = player
	// The game had no room, so its watch code stands for the short code too.
	r.ID, r.Code, r.Members = result.ID{WatchCode: code, Race: 1}, code, []result.Member{member}
	return u.Store.Swap(ctx, key, nil, result.Marshal(receipt{code, g.digest(), r.Encode(), member.Game}), 0)
}

func (u Uploads) enter(ctx context.Context, pending receipt) error {
	r, err := result.Decode(pending.Result, nil)
	if err != nil {
		return err
	}
	member := &r.Members[0]
	names, err := u.Guests.Names(ctx, []string{member.ID})
	if err != nil {
		return err
	}
	member.Name, member.Game = names[member.ID].Name, pending.Game
	return u.Enter(ctx, r)
}
