package panics

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
)

func TestAPanicBecomesAnErrorAndALogLineWithItsStack(t *testing.T) {
	var logged strings.Builder
	log := slog.New(slog.NewTextHandler(&logged, nil))
	if err := Catch(log, "dealing", func() {}); err != nil || logged.Len() > 0 {
		t.Fatalf("work that ends well gave %v, and logged %q", err, logged.String())
	}
	if err := Catch(log, "dealing", func() { panic("a 53rd card") }); !errors.Is(err, ErrCaught) {
		t.Fatalf("a panic gave %v", err)
	}
	for _, want := range []string{"dealing", "a 53rd card", "panics_test.go"} {
		if !strings.Contains(logged.String(), want) {
			t.Errorf("the log lacks %q: %s", want, logged.String())
		}
	}
}

func TestAPanicInHandedOutWorkIsItsError(t *testing.T) {
	plain := errors.New("no such card")
	if err := AsError(func() error { return plain })(); !errors.Is(err, plain) || errors.Is(err, ErrCaught) {
		t.Errorf("an error became %v", err)
	}
	err := AsError(func() error { panic("a 53rd card") })()
	if !errors.Is(err, ErrCaught) || !strings.Contains(err.Error(), "a 53rd card") || !strings.Contains(err.Error(), "panics_test.go") {
		t.Errorf("a panic became %v", err)
	}
}
