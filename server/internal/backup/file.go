// Package backup copies a store to a file and back, whatever its kind.
//
// A backup is gzipped lines of JSON: a header with the version, one line for
// each log, value, or page of a ranked set or an index, and the SHA-256 of all
// before it. The version is the format of the store that was exported.
package backup

import (
	"bufio"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"slices"
	"strconv"
	"time"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
)

const (
	// maxLine is far above the longest log that a server allows.
	maxLine = 1 << 30
	// transient starts the names of what only means something to running servers.
	transient = "live/"
)

// ErrUnreadable is in every error that is the file's fault.
var ErrUnreadable = errors.New("cannot read the backup")

// Summary counts what a backup holds, or what an import did with it.
type Summary struct {
	Logs, Values, Sets, Indexes int
	// Races counts each race once, whether it is there as a log, as a result or as both.
	Races int
	// Skipped counts the logs and values of which an import left the store its own.
	Skipped int
	// Damaged names the logs that an export had to leave out.
	Damaged []string
}

// count adds a log or a value. A race's log with no more than its last hour to live stands beside its result.
func (s *Summary) count(l *line) {
	name := string(l.Name)
	isRace := archive.IsResultKey(name)
	if l.Kind == kindLog {
		s.Logs++
		isRace = isRaceLog(name) && (l.KeepMs == 0 || l.keep() > race.LogGrace)
	} else {
		s.Values++
	}
	if isRace {
		s.Races++
	}
}

type header struct {
	Version int       `json:"fortyraceBackup"`
	Made    time.Time `json:"made"`
}

// line has a kind and a name, or else it is the last.
type line struct {
	Kind    string   `json:"kind,omitempty"`
	Name    text     `json:"name,omitempty"`
	KeepMs  int64    `json:"keepMs,omitempty"`
	Records []record `json:"records,omitempty"`
	Value   []byte   `json:"value,omitempty"`
	Members []member `json:"members,omitempty"`
	Entries [][]byte `json:"entries,omitempty"`
	SHA256  string   `json:"sha256,omitempty"`
}

const (
	kindLog   = "log"
	kindValue = "value"
	kindRanks = "ranks"
	kindIndex = "index"
)

type record struct {
	ID   uint64 `json:"id,string"`
	Data []byte `json:"data"`
}

type member struct {
	Member text  `json:"member"`
	Score  int64 `json:"score"`
}

func (l *line) keep() time.Duration { return time.Duration(l.KeepMs) * time.Millisecond }

func (l *line) records() []store.Record {
	records := make([]store.Record, len(l.Records))
	for i, r := range l.Records {
		records[i] = store.Record(r)
	}
	return records
}

func (l *line) valid() bool {
	for _, r := range l.Records {
		if r.ID == 0 || len(r.Data) == 0 {
			return false
		}
	}
	switch l.Kind {
	case kindLog:
		return len(l.Records) > 0
	case kindRanks:
		return len(l.Members) > 0
	case kindIndex:
		return len(l.Entries) > 0 && !slices.ContainsFunc(l.Entries, func(entry []byte) bool { return len(entry) == 0 })
	}
	return l.Kind == kindValue
}

// text is a string of any bytes, which JSON alone would force into UTF-8.
type text string

func (t text) MarshalText() ([]byte, error) {
	quoted := strconv.AppendQuote(nil, string(t))
	return quoted[1 : len(quoted)-1], nil
}

func (t *text) UnmarshalText(b []byte) error {
	plain, err := strconv.Unquote(`"` + string(b) + `"`)
	*t = text(plain)
	return err
}

var kinds = map[store.Kind]string{store.KindLog: kindLog, store.KindValue: kindValue, store.KindRanks: kindRanks, store.KindIndex: kindIndex}

type writer struct {
	*json.Encoder
	zip *gzip.Writer
	sum hash.Hash
}

func newWriter(w io.Writer, version int, made time.Time) (*writer, error) {
	zip, sum := gzip.NewWriter(w), sha256.New()
	out := &writer{json.NewEncoder(io.MultiWriter(zip, sum)), zip, sum}
	return out, out.Encode(header{version, made.UTC().Truncate(time.Second)})
}

func (w *writer) finish() error {
	return errors.Join(w.Encode(line{SHA256: hex.EncodeToString(w.sum.Sum(nil))}), w.zip.Close())
}

// read visits a backup's lines and returns its version. Only its error says
// whether they were sound. It takes a backup that was unzipped on its way, too.
func read(r io.Reader, visit func(*line) error) (version int, err error) {
	unreadable := func(format string, args ...any) error {
		return fmt.Errorf("%w: %s", ErrUnreadable, fmt.Sprintf(format, args...))
	}
	in := bufio.NewReader(r)
	if start, _ := in.Peek(2); string(start) == "\x1f\x8b" { // a failure recurs below
		zip, err := gzip.NewReader(in)
		if err != nil {
			return 0, unreadable("it is damaged (%v)", err)
		}
		in = bufio.NewReader(zip)
	}
	first, _ := in.ReadSlice('\n') // whatever went wrong, it is no header
	var h header
	if json.Unmarshal(first, &h) != nil || h.Version < 1 {
		return 0, unreadable("it is damaged, or was not written by fortyrace export")
	}
	if h.Version > store.Format {
		return 0, unreadable("it has version %d, and this fortyrace reads versions 1 to %d: use a newer fortyrace", h.Version, store.Format)
	}
	sum := sha256.New()
	sum.Write(first)
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	for number := 2; lines.Scan(); number++ {
		var l line
		if json.Unmarshal(lines.Bytes(), &l) != nil || l.SHA256 == "" && !l.valid() {
			return 0, unreadable("it is damaged or cut short at line %d", number)
		}
		if l.SHA256 != "" {
			if l.SHA256 != hex.EncodeToString(sum.Sum(nil)) || lines.Scan() || lines.Err() != nil {
				return 0, unreadable("it is damaged: its checksum does not match")
			}
			return h.Version, nil
		}
		sum.Write(lines.Bytes())
		sum.Write([]byte{'\n'})
		if err := visit(&l); err != nil {
			return 0, err
		}
	}
	return 0, unreadable("it is damaged or cut short: its checksum is missing")
}
