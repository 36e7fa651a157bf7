package race

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// LogKind begins the stored name of every race's log.
const LogKind = "race"

// Entry is one line of a log: "TIME KIND DETAILS". The details are JSON, but
// for a move, where they are the member's position in the room and the moves.
// What an entry of a released format does to a State must never change.
type Entry struct {
	at    int64
	event event
}

type event interface {
	kind() string
	// apply changes a forked State. It checks what it relies on, as a log may be damaged.
	apply(s *State) error
}

var decoders = map[string]func([]byte) (event, error){
	"opened":      decodeVersioned[opened],
	"restored":    decodeVersioned[restored],
	"upgraded":    decodeVersioned[upgraded],
	"configured":  decodeJSON[configured],
	"seated":      decodeJSON[seated],
	"present":     decodeJSON[present],
	"renamed":     decodeJSON[renamed],
	"unnamed":     decodeJSON[unnamed],
	"readied":     decodeJSON[readied],
	"sat":         decodeJSON[sat],
	"left":        decodeJSON[left],
	"hosted":      decodeJSON[hosted],
	"wished":      decodeJSON[wished],
	"filled":      decodeJSON[filled],
	"unfilled":    decodeJSON[unfilled],
	"called":      decodeJSON[called],
	"supplied":    decodeJSON[supplied],
	"started":     decodeJSON[started],
	"called-off":  decodeJSON[calledOff],
	"began":       decodeJSON[began],
	"moved":       decodeMoved,
	"preplayed":   decodeJSON[preplayed],
	"unsolved":    decodeJSON[unsolved],
	"handicapped": decodeJSON[handicapped],
	"planned":     decodeJSON[planned],
	"hinted":      decodeJSON[hinted],
	"warned":      decodeJSON[warned],
	"stopped":     decodeJSON[stopped],
	"extended":    decodeJSON[extended],
	"ended":       decodeJSON[ended],
	"outage":      decodeJSON[interrupted],
	"posted":      decodeJSON[posted],
	"saved":       decodeJSON[saved],
	"again":       decodeJSON[againAsked],
	"next":        decodeJSON[next],

	"night-moved":  decodeJSON[nightMoved],
	"night-ended":  decodeJSON[nightEnded],
	"night-stored": decodeJSON[nightStored],
	"dismissed":    decodeJSON[dismissed],
}

var errOutOfPlace = errors.New("it doesn't fit the room at that point")

func (s *State) apply(e Entry) error {
	if s.Closed || opensLog(e.event) != (s.Phase == "") {
		return fmt.Errorf("%s: %w", e.event.kind(), errOutOfPlace)
	}
	s.Version++
	s.At = max(s.At, e.at)
	switch e.event.(type) {
	case moved, preplayed, planned, hinted, posted, saved, nightStored, upgraded:
	case present, interrupted, againAsked, next:
		s.RoomVersion = s.Version
	default:
		s.RoomVersion, s.changedVersion = s.Version, s.Version
	}
	if err := e.event.apply(s); err != nil {
		return fmt.Errorf("%s: %w", e.event.kind(), err)
	}
	if s.RoomVersion == s.Version && s.dealtOut() {
		s.placeNewcomers()
	}
	return nil
}

func opensLog(e event) bool {
	switch e.(type) {
	case opened, restored:
		return true
	}
	return false
}

// change edits a member, for an entry that names one.
func (s *State) change(id string, edit func(*Member)) error {
	i := s.index(id)
	if i < 0 {
		return errors.New("it names someone who isn't in the room")
	}
	edit(s.edit(i))
	return nil
}

func (s *State) expect(phase protocol.Phase) error {
	if s.Phase != phase {
		return errOutOfPlace
	}
	return nil
}

// Encode appends entries to data as lines.
func Encode(data []byte, entries []Entry) []byte {
	for _, e := range entries {
		data = append(strconv.AppendInt(data, e.at, 10), ' ')
		data = append(append(data, e.event.kind()...), ' ')
		if m, ok := e.event.(moved); ok {
			data = strconv.AppendInt(data, int64(m.member), 10)
			for _, move := range m.moves {
				data, _ = move.AppendText(append(data, ' ')) // Printing a move can't fail.
			}
		} else {
			details, err := json.Marshal(e.event)
			if err != nil {
				panic(err) // Every event can be marshalled.
			}
			data = append(data, details...)
		}
		data = append(data, '\n')
	}
	return data
}

// Decode appends the entries that data holds to entries. Its error is result.ErrNewer
// if the log needs a later format, and otherwise means that the log is damaged.
func Decode(entries []Entry, data []byte) ([]Entry, error) {
	for len(data) > 0 {
		line, rest, whole := bytes.Cut(data, []byte("\n"))
		time, line, _ := bytes.Cut(line, []byte(" "))
		kind, details, _ := bytes.Cut(line, []byte(" "))
		at, err := strconv.ParseUint(string(time), 10, 53)
		if err != nil || !whole {
			return nil, fmt.Errorf("entry %d is garbled", len(entries)+1)
		}
		decode, ok := decoders[string(kind)]
		if !ok {
			return nil, fmt.Errorf("entry %d is of a kind that this version doesn't know", len(entries)+1)
		}
		event, err := decode(details)
		if err != nil {
			return nil, fmt.Errorf("entry %d: %s: %w", len(entries)+1, kind, err)
		}
		entries, data = append(entries, Entry{int64(at), event}), rest
	}
	return entries, nil
}

// decodeJSON refuses a field that this version doesn't know, as it may be a rule.
func decodeJSON[E event](details []byte) (event, error) {
	var e E
	in := json.NewDecoder(bytes.NewReader(details))
	in.DisallowUnknownFields()
	err := in.Decode(&e)
	if err == nil && in.InputOffset() != int64(len(details)) {
		err = errors.New("something follows its details")
	}
	return e, err
}

func decodeMoved(details []byte) (event, error) {
	number, rest, _ := bytes.Cut(details, []byte(" "))
	member, err := strconv.Atoi(string(number))
	if err != nil {
		return nil, err
	}
	var moves []engine.Move
	for word := range bytes.SplitSeq(rest, []byte(" ")) {
		var move engine.Move
		if err := move.UnmarshalText(word); err != nil {
			return nil, err
		}
		moves = append(moves, move)
	}
	return moved{member, moves}, nil
}
