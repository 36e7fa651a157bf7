package engine

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

const cleanRecord = "variant: custom\nrules: " + rulesExample + "\nseed: 12345\nmoves:\ndraw w-t3 t1-f undo f2-t10\n"

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func inUTF32(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, r := range text {
		data = order.AppendUint32(data, uint32(r))
	}
	return string(data)
}

func typedRecords() map[string]string {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanRecord) }
	return map[string]string{
		"capitals":           strings.ToUpper(cleanRecord),
		"CRLF":               with("\n", "\r\n"),
		"CR":                 with("\n", "\r"),
		"Unicode line ends":  with("\n", "\u2028"),
		"no last line end":   strings.TrimSpace(cleanRecord),
		"byte-order mark":    "\ufeff" + cleanRecord,
		"UTF-16 LE":          inUTF16("\ufeff"+with("\n", "\r\n", "-", "–"), binary.LittleEndian),
		"UTF-16 BE":          inUTF16("\ufeff"+cleanRecord, binary.BigEndian),
		"UTF-16, no mark":    inUTF16(cleanRecord, binary.LittleEndian),
		"UTF-16 BE, no mark": inUTF16(cleanRecord, binary.BigEndian),
		"UTF-16, odd length": inUTF16("\ufeff"+cleanRecord, binary.LittleEndian) + "\n",
		"UTF-32 LE":          inUTF32("\ufeff"+with("-", "–"), binary.LittleEndian),
		"UTF-32 BE":          inUTF32("\ufeff"+cleanRecord, binary.BigEndian),
		"mixed encodings":    "\ufeff# Zo\xeb\n" + with("w-", "w\x97", "t1-", "t1→"),
		"Windows-1252":       "# Zo\xeb\n" + with("-", "\x96", " ", "\xa0"),
		"spaced dashes":      with("-", " — "),
		"arrows":             with("w-", "w -> ", "t1-", "t1→"),
		"odd spaces":         with(" ", "\t\u00a0\u200b", ":", " ：", "=", " = "),
		"commas":             with("draw ", "draw, ", "t3 ", "t3,", "=2 ", "=2, "),
		"comments":           "# a game: mine\n\n" + with("\n", " # seed: 9\n\n"),
		"hash seed":          with("12345", "#12345 # lucky"),
		"moves on one line":  with("moves:\n", "moves: "),
		"wrapped at a dash":  with("w-", "w-\n"),
		"quoted in chat":     "```\n> " + with("\n", "\n> ") + "```",
		"seed last":          with("seed: 12345\n", "") + "seed: 12,345",
	}
}

func TestARecordReadsTheSameHoweverItIsTypedOrSaved(t *testing.T) {
	want := Record{custom(Rules{2, 9, 4, 2, ByAlternate, false}), 12345,
		[]Move{Draw, Transfer(Waste, Column(2)), Transfer(Column(0), Home), Undo, Transfer(Foundation(1), Column(9))}}
	if want.String() != cleanRecord {
		t.Errorf("written as %q", want)
	}
	for name, text := range typedRecords() {
		if got, err := ParseRecord([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestAnUnreadableRecordNamesTheLineAndTheCause(t *testing.T) {
	const head = "variant: lower-48\r\nseed: 1\r\nmoves:\r\n"
	for text, want := range map[string]string{
		"":                                   "the record is empty",
		"seed: 1":                            "the record has no variant",
		"variant: lower-48":                  "the record has no seed",
		"variant: lower-84\nseed: 1":         "line 1: there is no variant \"lower-84\": did you mean lower-48?",
		"variant: custom\nseed: 1":           "line 1: a custom variant needs rules",
		"variant: lower-48\n\nseed: -1":      `line 3: "-1" is not a seed`,
		"variant: lower-48\nsede: 1":         `line 2: "sede:" is not a heading: did you mean "seed:"?`,
		"variant: lower-48\nseed 1":          "line 2: a heading needs a colon",
		head + "draw\r\ndarw":                `line 5: "darw" is not a move`,
		head + "t1-t2x":                      `line 4: "t1-t2x" is not a move`,
		head + "f-t1":                        `line 4: "f-t1" is not a move`,
		head + "t0-f":                        `line 4: "t0-f" is not a move`,
		head + "draw t1-":                    `line 4: "t1-" is not a move`,
		head + head:                          `line 4: "variant:" is already on line 1`,
		head + "rules: " + rulesExample:      "line 1: lower-48 has rules of its own",
		"rules: decks=2":                     "line 1: the rules lack columns, rows",
		"\x89PNG\r\n\x1a\n\x00\x01\x02":      "this is not a text file",
		strings.Repeat(" ", MaxRecordSize+1): "a record can be 4 MB at most",
	} {
		if _, err := ParseRecord([]byte(text)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%.60q: %v, want %s", text, err, want)
		}
	}
}

func FuzzARecordThatParsesSurvivesBeingWritten(f *testing.F) {
	for _, text := range typedRecords() {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		record, err := ParseRecord(data)
		if err != nil {
			return
		}
		if again, err := ParseRecord([]byte(record.String())); err != nil || !reflect.DeepEqual(again, record) {
			t.Fatalf("%v came back as %v, %v", record, again, err)
		}
		if game, _ := record.Verify(); game.Standing() > len(record.Moves) {
			t.Fatalf("%v has %d moves standing", record, game.Standing())
		}
	})
}

// readsAs checks a parser against the value that it should print, or "!" and words of its error.
func readsAs[T any](t *testing.T, parse func(string) (T, error), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		v, err := parse(text)
		cause, fails := strings.CutPrefix(want, "!")
		if fails && !strings.Contains(fmt.Sprint(err), cause) || !fails && (err != nil || fmt.Sprint(v) != want) {
			t.Errorf("%q: %v, %v; want %s", text, v, err, want)
		}
	}
}

func TestWordsAreReadAsPeopleTypeThem(t *testing.T) {
	readsAs(t, ParseCard, map[string]string{"10H": "TH", "th": "TH", " a ♠️": "AS", "1H": "!not a card", "": "!not a card"})
	readsAs(t, ParseMove, map[string]string{
		"t1 - f": "t1-f", " T1–F2 ": "t1-f2", "Draw": "draw", "t 12 − t3": "t12-t3",
		"": "!not a move", "draw draw": "!not a move", "t100-f": "!not a move", "t1f": "!not a move",
	})
	readsAs(t, ParseSeed, map[string]string{
		" # 12345\n": "12345", "12 345": "12345", "007": "7", "18446744073709551615": "18446744073709551615",
		"18446744073709551616": "!too large", "1,2": "!not a seed", "1.234": "!not a seed", "0x10": "!not a seed", "": "!not a seed",
	})
	readsAs(t, func(text string) (string, error) { v, err := ParseVariant(text, nil); return v.ID, err }, map[string]string{
		"": "forty-and-eight", "40 & 8": "forty-and-eight", "Forty–Nine": "forty-nine", "LOWER48": "lower-48",
		"Forty Thieves (three decks)": "forty-thieves-3", "forty theives": "!did you mean forty-thieves?", "klondike": "!choose from",
		"Napoleon’s Exile": "napoleons-exile", "napoleons exile": "napoleons-exile", "Napoleon´s Exile": "napoleons-exile",
		"60 thieves": "sixty-thieves", "80-Thieves": "eighty-thieves", "busy ace": "!did you mean busy-aces?",
	})
	with := func(old, new string) string { return strings.Replace(rulesExample, old, new, 1) }
	readsAs(t, ParseRules, map[string]string{
		"Rules: " + with("takeback=no", "Take back = false"): rulesExample,
		with("decks=2", "decks=5"):                           "!decks must be from 1 to 4, not 5",
		with("decks=2", "decks=two"):                         "!decks must be a whole number",
		with("decks=2", "decks="):                            "!decks has no value",
		with("rows", "decks"):                                "!decks is set twice",
		with("alternate", "colour"):                          "!build must be suit, alternate or any",
		with("2 columns=9", "1 columns=14"):                  "!need 56 cards and the pack has 52",
	})
}

func TestEveryVariantIsFoundByItsIDItsNameAndItsRules(t *testing.T) {
	for _, v := range Variants() {
		if must(ParseVariant(v.ID, nil)) != v || must(ParseVariant(v.Name, &v.Rules)) != v || VariantOf(v.Rules) != v {
			t.Errorf("%s is not found", v.ID)
		}
	}
}

func TestARecordThatSaysCustomWithANamedVariantsRulesStaysCustom(t *testing.T) {
	const text = "variant: custom\nrules: decks=2 columns=12 rows=3 passes=1 build=suit takeback=no\nseed: 1\nmoves:\ndraw\n"
	record := must(ParseRecord([]byte(text)))
	if VariantOf(record.Variant.Rules).ID != "limited" || record.String() != text {
		t.Errorf("came back as %s", record)
	}
}

func TestJSONFollowsTheContract(t *testing.T) {
	const text = `{"Rules":{"decks":2,"columns":9,"rows":4,"passes":2,"build":"alternate","takeback":false},` +
		`"Seed":"18446744073709551615","Cards":["TD",""],"Moves":["draw","t1-f"]}`
	var v struct {
		Rules Rules
		Seed  Seed
		Cards []Card
		Moves []Move
	}
	if err := json.Unmarshal([]byte(text), &v); err != nil || string(must(json.Marshal(v))) != text {
		t.Errorf("came back as %+v, %v", v, err)
	}
	if json.Unmarshal([]byte("12345"), &v.Seed) != nil || v.Seed != 12345 || json.Unmarshal([]byte("9007199254740993"), &v.Seed) == nil {
		t.Error("a seed may be a number only while JavaScript keeps it exact")
	}
}
