package hub

import (
	"errors"

	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/refusal"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

var (
	errRestarting = protocol.Error{Code: protocol.Unavailable, Message: "The server is restarting. Try again in a moment."}
	errDiverged   = protocol.Error{Code: protocol.Unavailable, Message: "The room is being reloaded. Try again in a moment."}
	errLogExpired = protocol.Error{Code: protocol.Unavailable, Message: "The room is being reopened. Try again in a moment."}
	errNewer      = protocol.Error{Code: protocol.Unavailable, Message: "This race needs a newer version than this server runs. Try again in a moment: it may be being upgraded."}
	errBug        = protocol.Error{Code: protocol.Unavailable, Message: "Something went wrong in the server. Nothing is lost. Try again in a moment."}
	errDamaged    = protocol.Error{Code: protocol.RoomDamaged, Message: "This room's record is damaged, so it can't be opened. Other rooms are fine."}
)

// Refusal returns what to tell a player about an error.
func Refusal(err error) protocol.Error {
	if found := refusal.In(err); found != nil {
		return *found
	}
	if errors.Is(err, result.ErrNewer) {
		return errNewer
	}
	if errors.Is(err, store.ErrDamaged) || errors.Is(err, result.ErrDamaged) {
		return errDamaged
	}
	if errors.Is(err, panics.ErrCaught) {
		return errBug
	}
	if errors.Is(err, store.ErrFull) {
		return protocol.Error{Code: protocol.StoreFull, Message: "The server's storage is full, so nothing new can be saved. What was saved is safe. Tell whoever runs the server."}
	}
	return protocol.Error{Code: protocol.Unavailable, Message: "The server can't reach its storage just now. Try again in a moment."}
}

// CloseCode returns the code that ends a socket after a refusal.
func CloseCode(refusal protocol.Error) int {
	if refusal.Code == protocol.Unavailable || refusal.Code == protocol.StoreFull {
		return protocol.CloseComeBack
	}
	return protocol.CloseRefused
}
