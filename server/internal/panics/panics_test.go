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
