package protocol

import "fmt"

// Error is a refusal: an Event on a socket, and the inside of a Failure over HTTP.
// Its Message is written for a player to read.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

func (e Error) Error() string { return e.Message }

// Failure is the body of every HTTP response that is not a success.
type Failure struct {
	Error Error `json:"error"`
	// SignedOut is set if the caller's guest exists, but their token has been signed out.
	SignedOut bool `json:"signedOut,omitempty"`
	// Deleted is set if the token was of a player who has been deleted. A client should then drop what it keeps of them.
	Deleted bool `json:"deleted,omitempty"`
}

// Code names a kind of refusal. Later versions may add more.
type Code string

// Errorf returns a refusal of this kind.
func (c Code) Errorf(format string, args ...any) Error {
	return Error{Code: c, Message: fmt.Sprintf(format, args...)}
}

// The codes.
const (
	IllegalMove    Code = "illegal-move"
	OutOfOrder     Code = "out-of-order"
	NotRacing      Code = "not-racing"
	UndoNotAllowed Code = "undo-not-allowed"
	RateLimited    Code = "rate-limited"
	BadRequest     Code = "bad-request"
	TooLarge       Code = "too-large"
	Unauthorized   Code = "unauthorized"
	Forbidden      Code = "forbidden"
	NotFound       Code = "not-found"
	NotHost        Code = "not-host"
	WrongPhase     Code = "wrong-phase"
	RoomFull       Code = "room-full"
	RoomLocked     Code = "room-locked"
	RoomDamaged    Code = "room-damaged"
	// Sealed refuses what would give away a daily deal before its day closes.
	Sealed Code = "sealed"
	// Unavailable and StoreFull are the server's trouble: try again shortly.
	Unavailable Code = "unavailable"
	StoreFull   Code = "store-full"
)

// Close codes. Reconnect after CloseComeBack or a broken connection, and after no other.
const (
	CloseComeBack = 1012
	// CloseReplaced means that a newer connection has the seat.
	CloseReplaced = 4001
	// CloseLeft means that the player left the room or was removed from it.
	CloseLeft = 4002
	// CloseRefused follows an Error that says why.
	CloseRefused = 4003
)
