// Package panics keeps a bug that one room or request meets from ending the process.
package panics

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
)

// ErrCaught is what Catch returns in place of a panic.
var ErrCaught = errors.New("the server met a bug, which is in its log")

// Catch runs work. If that panics, it logs the stack with what was being done, and returns ErrCaught.
// The caller then gives up whatever the work served. Locks taken inside work must be released by defer.
func Catch(log *slog.Logger, doing string, work func()) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			log.Error("a panic while "+doing, "error", fmt.Sprint(fault), "stack", string(debug.Stack()))
			err = ErrCaught
		}
	}()
	work()
	return nil
}

// AsError is for work that a request hands to a goroutine of its own, as with an errgroup. It returns
// the work in a form whose panic is an ErrCaught with the stack in its text, for the request to log.
func AsError(work func() error) func() error {
	return func() (err error) {
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("%w: %v\n%s", ErrCaught, fault, debug.Stack())
			}
		}()
		return work()
	}
}
