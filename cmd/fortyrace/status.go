package main

import (
	"fmt"
	"io"
	"os"
	"time"
)

// statusLine is a line of progress that rewrites itself. Anywhere but on a terminal it is silent.
type statusLine struct {
	terminal io.Writer
	width    int
	shownAt  time.Time
}

func newStatusLine(w io.Writer) *statusLine {
	if file, ok := w.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			return &statusLine{terminal: w}
		}
	}
	return &statusLine{}
}

func (l *statusLine) show(format string, args ...any) {
	if l.terminal == nil || l.width > 0 && time.Since(l.shownAt) < 100*time.Millisecond {
		return
	}
	text := fmt.Sprintf(format, args...)
	l.width, l.shownAt = max(l.width, len(text)), time.Now()
	fmt.Fprintf(l.terminal, "\r%-*s", l.width, text)
}

func (l *statusLine) clear() {
	if l.width > 0 {
		fmt.Fprintf(l.terminal, "\r%*s\r", l.width, "")
		l.width = 0
	}
}
