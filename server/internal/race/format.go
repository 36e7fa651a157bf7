package race

import (
	"encoding/json"
	"fmt"

	"fortyrace/server/internal/result"
)

// A log says which stored format it needs: in its first entry, and again before any entry that
// needs a later one. A server that is too old stops reading there, and leaves the room alone.

// resultsFormat brought results, saved rooms and games that open from moves. New logs begin with it.
const resultsFormat = 2

// decodeVersioned reads an entry's format before the rest, whose shape a later format may change.
func decodeVersioned[E event](details []byte) (event, error) {
	var needs upgraded
	switch err := json.Unmarshal(details, &needs); {
	case err != nil:
		return nil, err
	case needs.Format < 1:
		return nil, fmt.Errorf("there is no format %d", needs.Format)
	case needs.Format > result.Format:
		return nil, fmt.Errorf("%w (format %d)", result.ErrNewer, needs.Format)
	}
	return decodeJSON[E](details)
}

// require must come before an entry that earlier formats lack.
func (d *draft) require(format int) {
	if d.format < format {
		d.emit(upgraded{format})
	}
}

type upgraded struct {
	Format int `json:"format"`
}

func (upgraded) kind() string { return "upgraded" }

func (e upgraded) apply(s *State) error {
	s.format = e.Format
	return nil
}
