package result

import (
	"errors"
	"fmt"

	"github.com/fxamacker/cbor/v2"
)

// Format is the newest stored format that this version reads. Logs, results and
// saved rooms each say which format they need, and share this numbering.
const Format = 2

// valueFormat is the format that what Marshal returns needs. It doesn't rise with Format: results are compared as
// bytes, so two versions must write the same one alike. Only a value that uses a later field may say more.
const valueFormat = 2

var (
	// ErrNewer reports something stored by a later version, which another server may be able to read.
	ErrNewer = errors.New("it needs a newer version of the server")
	// ErrDamaged reports stored bytes that make no sense.
	ErrDamaged = errors.New("it is damaged")
)

// A field that this version doesn't know is refused, as it may be a rule. The options are valid, so there is no error.
var strict, _ = cbor.DecOptions{ExtraReturnErrors: cbor.ExtraDecErrorUnknownField}.DecMode()

// Marshal returns the stored form of a value: a byte for the format that it needs, and then CBOR.
func Marshal(v any) []byte {
	data, err := cbor.Marshal(v)
	if err != nil {
		panic(err) // Every stored type can be marshalled.
	}
	return append([]byte{valueFormat}, data...)
}

// Unmarshal reads what Marshal returned.
func Unmarshal(data []byte, into any) error {
	switch {
	case len(data) == 0:
		return ErrDamaged
	case data[0] > Format:
		return fmt.Errorf("%w (format %d)", ErrNewer, data[0])
	}
	if err := strict.Unmarshal(data[1:], into); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil
}

// Encode returns a result without its names and games.
func (r *Result) Encode() []byte { return Marshal(r) }

// EncodeNames returns the names under which the race was run: the members', and then the ghosts'.
func (r *Result) EncodeNames() []byte {
	var names []string
	for _, name := range r.names() {
		names = append(names, *name)
	}
	return Marshal(names)
}

func (r *Result) names() (names []*string) {
	for i := range r.Members {
		names = append(names, &r.Members[i].Name)
	}
	for i := range r.Ghosts {
		names = append(names, &r.Ghosts[i].Name)
	}
	return names
}

// Decode reads what Encode and EncodeNames returned. With nil names, everyone is nameless.
func Decode(data, names []byte) (*Result, error) {
	r := new(Result)
	if err := Unmarshal(data, r); err != nil {
		return nil, err
	}
	if err := r.Variant.Rules().Validate(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if names == nil {
		return r, nil
	}
	var texts []string
	if err := Unmarshal(names, &texts); err != nil {
		return nil, err
	}
	fields := r.names()
	if len(texts) != len(fields) {
		return nil, fmt.Errorf("%w: it has %d names for %d people", ErrDamaged, len(texts), len(fields))
	}
	for i, field := range fields {
		*field = texts[i]
	}
	return r, nil
}
