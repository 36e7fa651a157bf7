package redistest

import (
	"bufio"
	"bytes"
	"hash/crc32"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// StartShards returns the URL of a proxy that looks like one Redis and spreads its keys over two.
// It refuses a script whose keys have different hash tags. Commands without a key all go to the
// first shard, so subscribers never hear what a script publishes on the second.
func StartShards(t testing.TB) (url string) {
	t.Helper()
	shards := []*Server{Start(t), Start(t)}
	return "redis://" + serve(t, func(client net.Conn) {
		var nodes []net.Conn
		for _, shard := range shards {
			node, err := net.Dial("tcp", shard.Addr)
			if err != nil {
				return
			}
			defer node.Close()
			nodes = append(nodes, node)
		}
		route(client, nodes)
	})
}

// route serves a client until either side fails.
func route(client net.Conn, nodes []net.Conn) {
	for commands := bufio.NewReader(client); ; {
		var command, reply bytes.Buffer
		words, err := readValue(commands, &command)
		if err != nil {
			return
		}
		node, slots := nodes[0], slotsOf(words)
		if len(slots) > 1 {
			_, _ = io.WriteString(client, "-ERR CROSSSLOT Keys in request don't hash to the same slot\r\n") // The next read fails too.
			continue
		} else if len(slots) == 1 {
			node = nodes[slots[0]%uint32(len(nodes))]
		}
		if _, err := command.WriteTo(node); err != nil {
			return
		}
		if strings.EqualFold(words[0], "subscribe") {
			splice(bufferedConn{client, commands}, node)
			return
		}
		if _, err := readValue(bufio.NewReader(node), &reply); err != nil {
			return
		}
		if _, err := reply.WriteTo(client); err != nil {
			return
		}
	}
}

type bufferedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c bufferedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

// slotsOf returns the different hashes of a command's keys.
func slotsOf(command []string) (slots []uint32) {
	var keys []string
	switch strings.ToLower(command[0]) {
	case "hello", "ping", "info", "pubsub", "publish", "subscribe":
	case "eval", "evalsha":
		count, _ := strconv.Atoi(command[2]) // Redis refuses a bad count.
		keys = command[3 : 3+count]
	default:
		keys = command[1:2]
	}
	for _, key := range keys {
		if _, rest, tagged := strings.Cut(key, "{"); tagged {
			key, _, _ = strings.Cut(rest, "}")
		}
		slots = append(slots, crc32.ChecksumIEEE([]byte(key)))
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}

// readValue copies one RESP2 value to raw, and returns the bulk strings in it.
func readValue(r *bufio.Reader, raw *bytes.Buffer) (words []string, err error) {
	line, err := r.ReadString('\n')
	if err != nil {
		return nil, err
	}
	raw.WriteString(line)
	size, _ := strconv.Atoi(strings.TrimSpace(line[1:])) // Only strings and arrays have one.
	if line[0] == '$' && size >= 0 {
		word := make([]byte, size+len("\r\n"))
		_, err = io.ReadFull(r, word)
		raw.Write(word)
		return []string{string(word[:size])}, err
	}
	for i := 0; line[0] == '*' && i < size && err == nil; i++ {
		var more []string
		more, err = readValue(r, raw)
		words = append(words, more...)
	}
	return words, err
}
