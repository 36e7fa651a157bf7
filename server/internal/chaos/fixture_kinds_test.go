//go:build unix

package chaos

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
)

// inNoFixture are the kinds that a fixture's store can't hold, and why.
var inNoFixture = map[string]string{
	"key migration/…":         "it is there only during an upgrade, which package migrate kills at every write",
	"key finishes/WATCH/N/…":  "only a sharded store has it, for an hour, and it holds a result",
	"key live/undated/PLAYER": "it is a cache of the scores that format 1 kept of expired races",
	"entry posted":            "only format 1 writes it, and opening that fixture converts it",
}

// keyPatterns reads the table of stored keys in the docs. A name that begins with … continues its row's first.
func keyPatterns() map[string]*regexp.Regexp {
	_, table, _ := strings.Cut(string(must(os.ReadFile("../../../docs/architecture.md"))), "\n## Stored keys\n")
	table, _, _ = strings.Cut(table, "\n## ")
	const word, id, number = `[^/]+`, `[0-9a-f-]{36}`, `\d+`
	expand := strings.NewReplacer(
		"DAY", `daily/[\d-]{10}/`+word, "DEAL", `challenge/[a-z0-9]+/\d+`, "WATCH", `[A-Z0-9]{10}`, "PLAYER", id, "FROM", id, "GROUP", word,
		"CODE", word, "HASH", word, "VARIANT", word, "ID", word, "PLACE", number, "HOME", number, "N", number, "…", `.+`,
	)
	patterns := map[string]*regexp.Regexp{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([^|]*)` \\|").FindAllStringSubmatch(table, -1) {
		names := strings.Split(row[1], "`, `")
		for _, name := range names {
			if rest, continues := strings.CutPrefix(name, "…"); continues {
				name = names[0] + rest
			}
			patterns["key "+name] = regexp.MustCompile("^" + expand.Replace(name) + "$")
		}
	}
	return patterns
}

// allKinds are those of the documented keys, and of the entries that a race's log can have.
func allKinds() []string {
	kinds := slices.Collect(maps.Keys(keyPatterns()))
	for _, row := range regexp.MustCompile(`"([a-z-]+)": +decode`).FindAllSubmatch(must(os.ReadFile("../race/entry.go")), -1) {
		kinds = append(kinds, "entry "+string(row[1]))
	}
	return kinds
}

// kindsIn closes a store, having listed its kinds of key and entry. It folds every race's log, as no route reads some.
func kindsIn(t *testing.T, st store.Store) map[string]bool {
	defer st.Close()
	patterns, known, found := keyPatterns(), allKinds(), map[string]bool{}
	for _, shape := range []store.Kind{store.KindLog, store.KindValue, store.KindRanks, store.KindIndex} {
		var names []string
		must(0, st.Scan(t.Context(), shape, "", func(item store.Item) error {
			names = append(names, item.Name)
			return nil
		}))
		for _, name := range names {
			documented := false
			for kind, pattern := range patterns {
				if pattern.MatchString(name) {
					found[kind], documented = true, true
				}
			}
			if !documented {
				t.Errorf("docs/architecture.md doesn't list the key %s", name)
			}
			if shape == store.KindLog && strings.HasPrefix(name, race.LogKind+"/") {
				for _, kind := range entriesIn(t, st, name) {
					if found[kind] = true; !slices.Contains(known, kind) {
						t.Errorf("%s wasn't found in race/entry.go", kind)
					}
				}
			}
		}
	}
	return found
}

func entriesIn(t *testing.T, st store.Store, log string) (kinds []string) {
	var text []byte
	for _, record := range must(st.Read(t.Context(), log)) {
		text = append(text, record.Data...)
	}
	entries, err := race.Decode(nil, text)
	if err == nil {
		_, err = race.Apply(&race.State{}, entries)
	}
	if err != nil {
		t.Errorf("%s: %v", log, err)
	}
	for line := range strings.Lines(string(text)) {
		kinds = append(kinds, "entry "+strings.Fields(line)[1])
	}
	return kinds
}

func TestTheFixturesHoldEveryKindOfKeyAndEntry(t *testing.T) {
	t.Parallel()
	for sort, open := range map[string]func(*testing.T, string) (facts, *site){
		"embedded": openEmbedded, "redis": openRedis,
		"backup": func(t *testing.T, name string) (facts, *site) { return openBackup(t, name, 0) },
	} {
		t.Run(sort, func(t *testing.T) {
			found := map[string]bool{}
			for _, name := range fixtures(t) {
				if filepath.Base(name) != "format-1.zip" { // Its keys aren't today's.
					_, s := open(t, name)
					maps.Copy(found, kindsIn(t, s.open()))
				}
			}
			for _, kind := range allKinds() {
				leftOut := inNoFixture[kind] != "" || sort == "backup" && strings.HasPrefix(kind, "key live/")
				if !found[kind] && !leftOut {
					t.Errorf("no fixture has the %s: put it in the story, and add a fixture with -write-fixture", kind)
				}
			}
		})
	}
}
