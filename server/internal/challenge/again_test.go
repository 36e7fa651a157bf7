package challenge

import (
	"strings"
	"testing"
	"time"
)

func TestRunningAgainKeepsTheWeekdayTheHourAndTheLength(t *testing.T) {
	paris, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	at := func(text string) int64 {
		moment, _ := time.ParseInLocation("2006-01-02 15:04", "2028-"+text, paris)
		return moment.UnixMilli()
	}
	for name, c := range map[string]struct{ opened, closed, now, want string }{
		"the clocks go forward": {"03-13 09:00", "03-19 20:00", "03-20 09:00", "03-26 20:00"},
		"less than a day left":  {"03-13 09:00", "03-19 20:00", "03-25 21:00", "04-02 20:00"},
		"months later":          {"03-17 09:00", "03-19 20:00", "11-01 12:00", "11-05 20:00"},
		"four weeks":            {"01-03 09:00", "01-30 20:00", "01-31 09:00", "02-27 20:00"},
		"longer than allowed":   {"01-03 09:00", "06-04 20:00", "06-04 20:00", "08-27 20:00"},
	} {
		if got := nextClosing(record{OpensAt: at(c.opened), ClosesAt: at(c.closed)}, at(c.now), paris); got != at(c.want) {
			t.Errorf("%s: it closes at %v, want %s", name, time.UnixMilli(got).In(paris), c.want)
		}
	}
}

func TestRunningAgainCountsOnInTheName(t *testing.T) {
	longest := strings.Repeat("a", 62) + " 9"
	for name, want := range map[string]string{"Week 9": "Week 10", "Cup #1": "Cup #2", "Cup 2028": "Cup 2028", "Friday": "Friday", longest: longest} {
		if got := nextName(name); got != want {
			t.Errorf("%q is followed by %q", name, got)
		}
	}
}
