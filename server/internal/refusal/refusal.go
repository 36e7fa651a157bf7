// Package refusal tells an answer of no, which is a protocol.Error, from trouble with the store.
package refusal

import (
	"errors"

	"fortyrace/server/protocol"
)

// In returns the refusal in an error. It is nil for no error, and for any other.
func In(err error) *protocol.Error {
	if found, ok := errors.AsType[protocol.Error](err); ok {
		return &found
	}
	return nil
}

// Is reports whether an error is a refusal with a code.
func Is(err error, code protocol.Code) bool {
	found := In(err)
	return found != nil && found.Code == code
}
