package player

import (
	"cmp"
	"context"
	"errors"

	"fortyrace/server/internal/erased"
	"fortyrace/server/protocol"
)

// Deleted is the refusal for any token of a player who has been deleted.
var Deleted = protocol.Unauthorized.Errorf("This player has been deleted. Get a new guest's token from POST /api/players, or reload the page.")

// whyUnknown returns an ErrUnknown for an id with no record. It is also Deleted if that is the cause.
func (g Guests) whyUnknown(ctx context.Context, id string) error {
	gone, err := erased.Among(ctx, g.Store, []string{id})
	if len(gone) > 0 {
		return errors.Join(Deleted, ErrUnknown)
	}
	return cmp.Or[error](err, ErrUnknown)
}
