package store

import (
	"context"
	"slices"
)

// MaxScore is above every score.
const MaxScore = 1 << 53

// Last returns up to count members from the end of a ranked set, highest first.
func Last(ctx context.Context, ranks Ranks, set string, count int) ([]Ranked, error) {
	size, err := ranks.Below(ctx, set, MaxScore)
	if err != nil {
		return nil, err
	}
	members, err := ranks.Range(ctx, set, max(0, size[0]-count), count)
	slices.Reverse(members)
	return members, err
}
