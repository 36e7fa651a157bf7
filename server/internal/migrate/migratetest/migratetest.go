// Package migratetest has an installation that the last release of format 1 wrote, and what that release
// answered about it. Neither file is ever written again.
//
// Its clock ran from 20 January to 29 February 2028, so January's races have expired. It has solo games, series,
// ghosts, games carried on, a group, and dailies with more than 20 entries, strikes and a sealed day. Facts.Rooms names the rooms.
package migratetest

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"encoding/json"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/backup"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// Backup is the release's export of the installation.
//
//go:embed testdata/backup.gz
var Backup []byte

//go:embed testdata/facts.json.gz
var facts []byte

// Facts are about the installation at the moment when it was exported.
type Facts struct {
	Written time.Time
	Guests  map[string]protocol.Guest
	Rooms   map[string]struct{ Code, WatchCode string }
	Answers []Answer
}

// Answer is the release's to a GET. Guest is the name of whoever asked, if anyone.
type Answer struct {
	Guest, Path, Body string
	Refusal           protocol.Code
}

// Release returns the facts, which nobody may change.
var Release = sync.OnceValue(func() (f Facts) {
	text, err := gzip.NewReader(bytes.NewReader(facts))
	if err == nil {
		err = json.NewDecoder(text).Decode(&f)
	}
	if err != nil {
		panic(err)
	}
	return f
})

// Format1 writes a backup into an empty store without converting it. What it returns opens
// that store with a marker of format 1, which the stores themselves never write.
func Format1(t testing.TB, file []byte, open func() store.Store) func() store.Store {
	t.Helper()
	checked, err := backup.Check(t.Context(), bytes.NewReader(file))
	if err == nil {
		_, err = checked.Import(t.Context(), open(), false, asItIs{})
	}
	if err != nil {
		t.Fatal(err)
	}
	raised := new(atomic.Bool)
	return func() store.Store { return marked{open(), raised} }
}

type asItIs struct{}

func (asItIs) Begin(context.Context) error { return nil }

func (asItIs) ConvertLog(context.Context, string, []store.Record, time.Duration) (backup.Fate, error) {
	return backup.Write, nil
}

type marked struct {
	store.Store
	raised *atomic.Bool
}

func (m marked) Format(ctx context.Context) (int, error) {
	if !m.raised.Load() {
		return 1, nil
	}
	return m.Store.Format(ctx)
}

func (m marked) SetFormat(ctx context.Context, format int) error {
	m.raised.Store(true)
	return m.Store.SetFormat(ctx, format)
}
