package player

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"fortyrace/server/protocol"
)

// nameLock is how long a guest keeps the name that replaced a struck one.
const nameLock = 30 * 24 * time.Hour

// Rename gives a guest a new name.
func (g Guests) Rename(ctx context.Context, id, name string) (protocol.Guest, error) {
	name, err := CleanName(name)
	if err != nil {
		return protocol.Guest{}, err
	}
	var lockedUntil int64
	guest, err := g.update(ctx, id, func(r *record) {
		if lockedUntil = r.NameLockedUntil; g.Now() >= lockedUntil {
			r.Name = name
		}
	})
	if err == nil && guest.Name != name {
		err = protocol.Forbidden.Errorf(
			"Whoever runs this server struck your last name. You can choose another after %s.", time.UnixMilli(lockedUntil).UTC().Format(time.DateOnly))
	}
	return guest, err
}

// StrikeName replaces a guest's name with a harmless one, which they can't change for a while.
func (g Guests) StrikeName(ctx context.Context, id string) (protocol.Guest, error) {
	guest, err := g.update(ctx, id, func(r *record) { r.Name, r.NameLockedUntil = SuggestName(), g.Now()+nameLock.Milliseconds() })
	if errors.Is(err, ErrUnknown) {
		err = protocol.Error{Code: protocol.NotFound, Message: "There is no player with that id."}
	}
	return guest, err
}

// Names returns what guests are called now, with a stand-in for those who have expired.
func (g Guests) Names(ctx context.Context, ids []string) ([]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = key(id)
	}
	values, err := g.Store.GetAll(ctx, keys)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(ids))
	for i, value := range values {
		var r record
		if json.Unmarshal(value, &r) != nil {
			r.Name = "Former player"
		}
		names[i] = r.Name
	}
	return names, nil
}
