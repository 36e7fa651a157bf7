package archive

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// A player's summary and rivals are worked out from their list of games when they are read, so it doesn't matter
// how often or in what order games were entered. A checkpoint spares a reader all but the newest games.
//
// Nothing but a reader writes one. It holds only games that are in the list, so it is complete just when its count
// and that of the newer games add up to the list's size. If they don't, a game has been entered far back, and the
// reader begins again from nothing. Whoever takes a game out of a list drops that player's checkpoints.

const (
	// margin is how many of the newest games stay out of a checkpoint, so that one that is a little late doesn't spoil it.
	// A checkpoint moves on once as many again have gathered.
	margin = 40
	// checkpointKeep is how long a checkpoint lasts after it was written.
	checkpointKeep = 90 * 24 * time.Hour
	// droppedKeep is longer than any read takes.
	droppedKeep = 10 * time.Minute
)

// A digest is what some consecutive games of a list come to. Its zero value is that of no games.
type digest[D any] interface {
	*D
	// Append takes in the digest of the games that come next in time.
	Append(newer *D)
}

type checkpoint[D any] struct {
	_ struct{} `cbor:",toarray"`
	// Basis is all else that the digest depends on.
	Basis string
	Games int
	// Newest is the entry of the newest game in the digest.
	Newest []byte
	Digest D
}

// digester works out one kind of digest of one player's games.
type digester[D any, P digest[D]] struct {
	Archive
	player, key, basis string
	pace               Pace
	// prepend adds games to a digest. They are newest first, and older than all that it has.
	prepend func(d *D, games []game) error
}

// read returns the digest of the whole list.
func (d digester[D, P]) read(ctx context.Context) (*D, error) {
	var from checkpoint[D]
	held, err := d.readCache(ctx, d.key)
	if err != nil {
		return nil, err
	}
	if result.Unmarshal(held, &from) != nil || from.Basis != d.basis {
		from = checkpoint[D]{Basis: d.basis}
	}
	newest, settled, err := d.since(ctx, string(from.Newest))
	if err == nil && from.Games > 0 {
		var list []store.IndexSummary
		list, err = d.Store.Summarize(ctx, []string{historyIndex(d.player)})
		if err == nil && list[0].Size != from.Games+settled.Games+newest.Games {
			from = checkpoint[D]{Basis: d.basis}
			newest, settled, err = d.since(ctx, "")
		}
	}
	if err != nil {
		return nil, err
	}
	P(&from.Digest).Append(&settled.Digest)
	if settled.Games >= margin {
		from.Games, from.Newest = from.Games+settled.Games, settled.Newest
		d.writeCache(ctx, d.key, held, from)
	}
	P(&from.Digest).Append(&newest.Digest)
	return &from.Digest, nil
}

// since digests the games that are newer than an entry, or all of them: those of the margin, and the rest.
func (d digester[D, P]) since(ctx context.Context, entry string) (newest, settled checkpoint[D], err error) {
	for after, count := "", 2*margin+1; ; count = scanPage {
		entries, err := d.Store.Entries(ctx, historyIndex(d.player), after, count)
		if err != nil {
			return newest, settled, err
		}
		if entry != "" {
			end, _ := slices.BinarySearch(entries, entry)
			entries = entries[:end]
		}
		games, err := parseEntries(entries, d.pace)
		if err != nil {
			return newest, settled, err
		}
		split := min(margin-newest.Games, len(games))
		if settled.Games == 0 && split < len(games) {
			settled.Newest = []byte(entries[split])
		}
		newest.Games, settled.Games = newest.Games+split, settled.Games+len(games)-split
		err = errors.Join(d.prepend(&newest.Digest, games[:split]), d.prepend(&settled.Digest, games[split:]))
		if err != nil || len(entries) < count {
			return newest, settled, err
		}
		after = entries[count-1]
	}
}

func (a Archive) readCache(ctx context.Context, key string) ([]byte, error) {
	held, err := a.Store.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return held, err
}

// writeCache stores nothing if the key has changed since it was read. A reader has its answer even if the store is full.
func (a Archive) writeCache(ctx context.Context, key string, held []byte, value any) {
	_, _ = a.Store.Swap(ctx, key, held, result.Marshal(value), checkpointKeep)
}

// dropCheckpoints writes over a player's checkpoints rather than deleting them, so that a read under way can't store its own.
func (a Archive) dropCheckpoints(ctx context.Context, player string) error {
	_, caches := keptFor(player)
	for _, key := range caches {
		if err := a.Store.Put(ctx, key, []byte("dropped "+rand.Text()), droppedKeep); err != nil {
			return err
		}
	}
	return nil
}
