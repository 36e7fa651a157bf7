package redis

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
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
	// usualAppend is room for one move, packed.
	usualAppend = 96
)

// appendCall is one run of the append script in the making.
type appendCall struct {
	call
	// members are its appends, as positions in the batch, and packed is what the script reads of them.
	members []int
	packed  []byte
}

// Append runs one script for the batch or, where Redis is sharded, one for each tag.
func (s *Store) Append(ctx context.Context, batch []store.Append) []store.Result {
	var (
		parts   []*appendCall
		filling [tags]*appendCall
	)
	for i := range batch {
		group, room := 0, min(len(batch)-i, perScript)
		if s.sharded.Load() {
			group, room = tagOf(batch[i].Log), 1
		}
		if filling[group] == nil || len(filling[group].members) == perScript {
			filling[group] = &appendCall{call{keys: make([]string, 0, room)}, make([]int, 0, room), make([]byte, 0, usualAppend*room)}
			parts = append(parts, filling[group])
		}
		s.addAppend(filling[group], &batch[i])
		filling[group].members = append(filling[group].members, i)
	}
	calls := make([]*call, len(parts))
	for n, c := range parts {
		// One shard cannot count the subscribers of the others.
		c.args, calls[n] = []any{s.bus.id, !s.sharded.Load(), c.packed}, &c.call
	}
	s.runAll(ctx, appendScript, calls)

	results := make([]store.Result, len(batch))
	for _, c := range parts {
		exceptions, err := c.reply.Slice()
		usual := store.Result{Outcome: store.Stored}
		if err != nil {
			usual = store.Result{Err: s.explain(err)}
		}
		for _, i := range c.members {
			results[i] = usual
		}
		for ; len(exceptions) >= 2; exceptions = exceptions[2:] {
			i := c.members[exceptions[0].(int64)]
			results[i] = s.exception(&batch[i], exceptions[1])
		}
	}
	s.hintAcrossShards(ctx, batch, results)
	return results
}

func (s *Store) addAppend(c *appendCall, a *store.Append) {
	b, adds := c.packed, len(a.Record.Data) > 0
	if a.Head == (store.Head{}) {
		b = append(b, 0)
	} else {
		b = appendHead(append(b, headSize), a.Head)
	}
	if adds {
		b = binary.BigEndian.AppendUint32(b, uint32(headSize+len(a.Record.Data)))
		b = append(appendHead(b, a.Head.After(a.Record)), a.Record.Data...)
	} else {
		b = binary.BigEndian.AppendUint32(b, 0)
	}

	c.keys = append(c.keys, s.keys.log(a.Log))
	due := ""
	// An expired log of a new one's name may have left its due time.
	if a.Due != 0 || adds && a.Head.Len == 0 {
		c.keys = append(c.keys, s.keys.due[tagOf(a.Log)])
		due = strconv.FormatInt(max(cmp.Or(a.Due, store.Never), store.Never), 10)
	}
	for _, number := range []string{due, milliseconds(a.Keep)} {
		b = append(append(b, byte(len(number))), number...)
	}

	if adds && a.Topic != "" {
		b = binary.BigEndian.AppendUint32(b, uint32(len(s.keys.channel)+len(a.Topic)))
		c.packed = append(append(append(b, s.keys.channel...), a.Topic...), s.bus.listening(a.Topic))
	} else {
		c.packed = append(binary.BigEndian.AppendUint32(b, 0), 0)
	}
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
	return s.ReadPart(ctx, log, 0, math.MaxInt32)
}

// ReadPart implements store.Logs.
func (s *Store) ReadPart(ctx context.Context, log string, from, count int) ([]store.Record, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	elements, err := s.client().LRange(ctx, s.keys.log(log), int64(from), int64(from)+int64(count)-1).Result()
	if err != nil {
		return nil, s.explain(err)
	}
	return decodeRecords(log, from, elements)
}
