package redis

import (
	"fmt"
	"strconv"
	"time"
)

// tags is how many groups logs and queues are hashed into. A group shares a
// cluster slot with its due index. The number is part of the format.
const tags = 64

// keys names everything that the store keeps in Redis.
type keys struct {
	prefix  string
	format  string
	channel string // channels, unlike keys, are shared by all databases
	logs    [tags]string
	due     [tags]string
}

func newKeys(prefix string, db int) keys {
	k := keys{prefix: prefix, format: prefix + "format", channel: fmt.Sprintf("%sbus:%d:", prefix, db)}
	for tag := range tags {
		k.logs[tag] = fmt.Sprintf("%slog:{%02d}:", prefix, tag)
		k.due[tag] = fmt.Sprintf("%sdue:{%02d}", prefix, tag)
	}
	return k
}

// tagOf is the name's 32-bit FNV-1a hash, folded.
func tagOf(name string) int {
	hash := uint32(2166136261)
	for i := range len(name) {
		hash = (hash ^ uint32(name[i])) * 16777619
	}
	return int((hash ^ hash>>16) % tags)
}

func (k *keys) log(name string) string   { return k.logs[tagOf(name)] + name }
func (k *keys) value(name string) string { return k.prefix + "value:" + name }
func (k *keys) ranks(name string) string { return k.prefix + "ranks:" + name }
func (k *keys) index(name string) string { return k.prefix + "index:" + name }

func (k *keys) queue(name string) string {
	return fmt.Sprintf("%squeue:{%02d}:%s", k.prefix, tagOf(name), name)
}

// pushed marks one push to a queue as done.
func (k *keys) pushed(queue, push string) string {
	return fmt.Sprintf("%spushed:{%02d}:%s", k.prefix, tagOf(queue), push)
}

// milliseconds is a keep as scripts take it: empty for none.
func milliseconds(keep time.Duration) string {
	if keep <= 0 {
		return ""
	}
	return strconv.FormatInt(max(keep.Milliseconds(), 1), 10)
}
