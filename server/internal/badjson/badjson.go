// Package badjson tells a client what is wrong with the JSON that it sent.
package badjson

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"fortyrace/server/protocol"
)

// Explain turns a decoding error into a refusal that uses none of Go's names for types.
// What is the subject of its sentence, like "The body".
func Explain(what string, err error) protocol.Error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return protocol.BadRequest.Errorf("%s can't be read: %v.", what, err)
	}
	want := map[reflect.Kind]string{
		reflect.Int: "a whole number", reflect.Bool: "true or false", reflect.Struct: "an object", reflect.Slice: "a list",
	}[mismatch.Type.Kind()]
	if want == "" {
		want = "a string in quotes"
	}
	if mismatch.Field != "" {
		what = fmt.Sprintf("The field %q", strings.TrimPrefix(mismatch.Field, "Choices."))
	}
	return protocol.BadRequest.Errorf("%s must be %s.", what, want)
}
