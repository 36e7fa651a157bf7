package main

import (
	"bytes"
	"io"
	"sync/atomic"
	"time"
)

const (
	// queuedLines is how far a stream's reader may fall behind before lines are dropped.
	queuedLines = 4096
	// flushWait is how long a server that is stopping waits for that reader.
	flushWait = time.Second
)

// lineQueue is a writer that never blocks or fails, so that a stream's reader can't hold up the server.
// Each write is one line. Set the callbacks before the first; they are called from the queue's goroutine.
type lineQueue struct {
	// failed hears of the stream's first error.
	failed func(error)
	// resumed hears how many lines were dropped, once the stream has caught up.
	resumed func(dropped int64)

	lines         chan []byte
	dropped       atomic.Int64
	closing, done chan struct{}
}

func newLineQueue(stream io.Writer) *lineQueue {
	q := &lineQueue{
		failed: func(error) {}, resumed: func(int64) {},
		lines: make(chan []byte, queuedLines), closing: make(chan struct{}), done: make(chan struct{}),
	}
	go q.copyTo(stream)
	return q
}

func (q *lineQueue) Write(line []byte) (int, error) {
	select {
	case q.lines <- bytes.Clone(line):
	default:
		q.dropped.Add(1)
	}
	return len(line), nil
}

func (q *lineQueue) copyTo(stream io.Writer) {
	defer close(q.done)
	reported := false
	for line, ok := q.next(); ok; line, ok = q.next() {
		if _, err := stream.Write(line); err != nil {
			if q.dropped.Add(1); !reported {
				reported = true
				q.failed(err)
			}
		} else if len(q.lines) == 0 && q.dropped.Load() > 0 {
			q.resumed(q.dropped.Swap(0))
		}
	}
}

// next reports false once the queue is closing and empty.
func (q *lineQueue) next() (line []byte, ok bool) {
	select {
	case line = <-q.lines:
		return line, true
	case <-q.closing:
		if len(q.lines) == 0 {
			return nil, false
		}
		return <-q.lines, true
	}
}

// close writes what is queued, unless the reader takes longer than flushWait.
func (q *lineQueue) close() {
	close(q.closing)
	select {
	case <-q.done:
	case <-time.After(flushWait):
	}
}
