package store

import (
	"context"
	"time"
)

// Logs are append-only lists of records, each with an optional due time.
type Logs interface {
	// Append tries every append in one round trip or one fsync, and returns a
	// result for each, in order. Each is atomic; the batch is not. A log appears
	// at most once in a batch. Nothing is retained of the batch after the call.
	Append(ctx context.Context, batch []Append) []Result
	// Read returns a whole log: no records, and no error, when it is absent.
	Read(ctx context.Context, log string) ([]Record, error)
	// ReadPart returns up to count records of a log, from a position that counts from 0. The count is above 0.
	ReadPart(ctx context.Context, log string, from, count int) ([]Record, error)
	// Claim returns up to limit logs that are due at now, and makes them due
	// again at retry, in case the caller dies. A log that has expired is dropped.
	Claim(ctx context.Context, now, retry int64, limit int) ([]string, error)
}

// Record is one write to a log. Its ID is random and never zero.
type Record struct {
	ID   uint64
	Data []byte
}

// Head is the end of a log. The ID is part of it because a failover can reuse
// a position. The zero Head is that of an absent log.
type Head struct {
	Len int
	ID  uint64
}

// After returns the head of the log once records have been added to it.
func (h Head) After(records ...Record) Head {
	if len(records) == 0 {
		return h
	}
	return Head{Len: h.Len + len(records), ID: records[len(records)-1].ID}
}

// Append changes a log if it still ends at Head, and otherwise changes nothing.
type Append struct {
	Log  string
	Head Head
	// Record is added unless it has no data, which only checks the head.
	Record Record
	// Topic, if set, is told of a new record on the other servers: see Bus.
	Topic string
	// Due, if set, replaces the log's due time. Never clears it.
	Due int64
	// Keep, if set, makes the log expire that long from now.
	Keep time.Duration
}

// Deletion returns the append that does away with a log, if it still ends at head.
func Deletion(log string, head Head) Append {
	return Append{Log: log, Head: head, Due: Never, Keep: time.Millisecond}
}

// Never is the due time of a log that waits for nothing.
const Never int64 = -1

// Outcome says how an append went.
type Outcome int

const (
	// Stored means the append is durable. Repeating it gives Stored again and
	// changes nothing, whatever was added since.
	Stored Outcome = iota + 1
	// Behind means the log goes on past Head. Result.Missed has the rest.
	Behind
	// Diverged means Head is not part of the log: writes were lost, or it expired.
	Diverged
)

// Result has either an Outcome or an error.
type Result struct {
	Outcome Outcome
	Missed  []Record
	Err     error
}

// Shards is implemented by Logs that may be spread over nodes which hang, and lose writes, one by one.
type Shards interface {
	// Sharded reports whether they are.
	Sharded() bool
	// Lane names the node that a log is thought to be on, without waiting for any. Appends
	// in different lanes don't wait for each other, if they are in different batches. A log's
	// lane changes when it moves, and a batch that mixes lanes is still correct.
	Lane(log string) string
}
