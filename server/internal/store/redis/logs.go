package redis

import (
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
)

//go:embed append.lua
var appendSource string

var appendScript = goredis.NewScript(appendSource)

const (
	headSize = 12
	// perScript bounds how long one script holds up Redis, and keeps it well
	// below the 8,000 values that Lua can unpack.
	perScript = 500
)

// Append runs one script for the batch or, on a cluster, one for each tag.
func (s *Store) Append(ctx context.Context, batch []store.Append) []store.Result {
	var (
		calls   []*call
		members [][]int // of each call, as positions in the batch
		filling [tags]int
	)
	for i := range batch {
		group, room := 0, min(len(batch)-i, perScript)
		if s.cluster != nil {
			group, room = tagOf(batch[i].Log), 1
		}
		if filling[group] == 0 || len(members[filling[group]-1]) == perScript {
			// A cluster node cannot count the subscribers of the other nodes.
			args := append(make([]any, 0, 2+5*room), s.bus.id, s.cluster == nil)
			calls = append(calls, &call{keys: make([]string, 0, room), args: args})
			members = append(members, make([]int, 0, room))
			filling[group] = len(calls)
		}
		n := filling[group] - 1
		s.addAppend(calls[n], &batch[i])
		members[n] = append(members[n], i)
	}
	s.runAll(ctx, appendScript, calls)

	results := make([]store.Result, len(batch))
	for n, c := range calls {
		exceptions, err := c.reply.Slice()
		usual := store.Result{Outcome: store.Stored}
		if err != nil {
			usual = store.Result{Err: s.explain(err)}
		}
		for _, i := range members[n] {
			results[i] = usual
		}
		for ; len(exceptions) >= 2; exceptions = exceptions[2:] {
			i := members[n][exceptions[0].(int64)]
			results[i] = s.exception(&batch[i], exceptions[1])
		}
	}
	return results
}

func (s *Store) addAppend(c *call, a *store.Append) {
	var head, element, channel []byte
	if a.Head != (store.Head{}) {
		head = appendHead(make([]byte, 0, headSize), a.Head)
	}
	due := a.Due
	if len(a.Record.Data) > 0 {
		element = appendHead(make([]byte, 0, headSize+len(a.Record.Data)), a.Head.After(a.Record))
		element = append(element, a.Record.Data...)
		if a.Topic != "" {
			channel = append(make([]byte, 0, 1+len(s.keys.channel)+len(a.Topic)), s.bus.listening(a.Topic))
			channel = append(append(channel, s.keys.channel...), a.Topic...)
		}
		if due == 0 && a.Head.Len == 0 {
			due = store.Never // an expired log of this name may have left its due time
		}
	}
	c.keys = append(c.keys, s.keys.log(a.Log))
	var dueArg any = ""
	if due != 0 {
		c.keys = append(c.keys, s.keys.due[tagOf(a.Log)])
		dueArg = strconv.FormatInt(max(due, store.Never), 10)
	}
	c.args = append(c.args, head, element, dueArg, milliseconds(a.Keep), channel)
}

func appendHead(b []byte, h store.Head) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint32(b, uint32(h.Len)), h.ID)
}

func (s *Store) exception(a *store.Append, reply any) store.Result {
	switch reply := reply.(type) {
	case string:
		return store.Result{Err: s.explain(errors.New(reply))}
	case []any:
		elements := make([]string, len(reply))
		for i := range reply {
			elements[i], _ = reply[i].(string)
		}
		missed, err := decodeRecords(a.Log, a.Head.Len, elements)
		if err != nil {
			return store.Result{Err: err}
		}
		return store.Result{Outcome: store.Behind, Missed: missed}
	}
	return store.Result{Outcome: store.Diverged}
}

func decodeRecords(log string, from int, elements []string) ([]store.Record, error) {
	var records []store.Record
	for i, element := range elements {
		b := []byte(element)
		if len(b) <= headSize || int(binary.BigEndian.Uint32(b)) != from+i+1 {
			return nil, fmt.Errorf("record %d of the log %q is %w", from+i+1, log, store.ErrDamaged)
		}
		if records == nil {
			records = make([]store.Record, 0, len(elements))
		}
		records = append(records, store.Record{ID: binary.BigEndian.Uint64(b[4:]), Data: b[headSize:]})
	}
	return records, nil
}

// Read implements store.Logs.
func (s *Store) Read(ctx context.Context, log string) ([]store.Record, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	elements, err := s.client.LRange(ctx, s.keys.log(log), 0, -1).Result()
	if err != nil {
		return nil, s.explain(err)
	}
	return decodeRecords(log, 0, elements)
}
