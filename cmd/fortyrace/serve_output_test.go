package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
)

func TestAReaderThatFallsBehindGetsTheOldestLinesAndACountOfTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, stream := io.Pipe()
		q := newLineQueue(stream)
		q.resumed = func(dropped int64) { fmt.Fprintln(q, "dropped", dropped) }
		defer q.close()
		fmt.Fprintln(q, 0)
		synctest.Wait() // The first line is being written, and takes no room.
		for i := range queuedLines + 7 {
			fmt.Fprintln(q, i+1)
		}
		lines := bufio.NewScanner(reader)
		for i := range queuedLines + 1 {
			if lines.Scan(); lines.Text() != fmt.Sprint(i) {
				t.Fatalf("line %d is %q", i, lines.Text())
			}
		}
		if lines.Scan(); lines.Text() != "dropped 7" {
			t.Errorf("the last line is %q", lines.Text())
		}
	})
}

func TestClosingAQueueWritesAllThatItHolds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stream strings.Builder
		q := newLineQueue(&stream)
		for range 1000 {
			fmt.Fprintln(q)
		}
		if q.close(); stream.Len() != 1000 {
			t.Errorf("%d of 1000 lines were written", stream.Len())
		}
	})
}
