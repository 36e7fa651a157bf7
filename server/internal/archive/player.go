package archive

import "context"

// movePage is how many entries are moved or removed in one write.
const movePage = 500

// keptFor names everything that the archive keeps under a player's id, in the same order for every player.
// Results are not among it: they belong to their races, and keep the ids that those were run under.
// The caches are values that a reader works out from the indexes.
func keptFor(player string) (indexes, caches []string) {
	return append([]string{historyIndex(player), slipsIndex(player)}, scoreIndexes(player)...), []string{summaryKey(player), rivalsKey(player), undatedKey(player)}
}

// CountGames returns how many games a player's list has.
func (a Archive) CountGames(ctx context.Context, player string) (int, error) {
	summaries, err := a.Store.Summarize(ctx, []string{historyIndex(player)})
	if err != nil {
		return 0, err
	}
	return summaries[0].Size, nil
}

// Move gives all of one player's games, slips and statistics to another. If it is cut short, nothing is lost,
// and the next call goes on from there.
func (a Archive) Move(ctx context.Context, from, to string) error {
	if from == to {
		return nil
	}
	targets, _ := keptFor(to) // The caches notice new entries by themselves.
	return a.drain(ctx, from, func(i int, entries []string) error { return a.Store.Insert(ctx, targets[i], entries...) })
}

// Forget removes a player's games, slips and statistics from their lists, but no result. If it is cut short, the next call goes on from there.
func (a Archive) Forget(ctx context.Context, player string) error {
	return a.drain(ctx, player, func(int, []string) error { return nil })
}

// drain empties a player's indexes and caches. It hands each page to take, with the index's position in keptFor, before removing it.
func (a Archive) drain(ctx context.Context, player string, take func(i int, entries []string) error) error {
	indexes, caches := keptFor(player)
	summaries, err := a.Store.Summarize(ctx, indexes)
	if err != nil {
		return err
	}
	for i, index := range indexes {
		for more := summaries[i].Size > 0; more; {
			entries, err := a.Store.Entries(ctx, index, "", movePage)
			if err == nil {
				err = take(i, entries)
			}
			if err == nil {
				err = a.Store.Remove(ctx, index, entries...)
			}
			if err != nil {
				return err
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			more = len(entries) == movePage
		}
	}
	for _, key := range caches {
		if err := a.Store.Delete(ctx, key); err != nil {
			return err
		}
	}
	return nil
}
