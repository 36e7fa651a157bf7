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
