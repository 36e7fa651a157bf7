package archive

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"time"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const maxRecent = 100

var kindNames = map[result.Kind]protocol.GameKind{
	result.Solo: protocol.SoloGame, result.Race: protocol.RaceGame, result.Daily: protocol.DailyGame, result.Practice: protocol.PracticeGame,
}

func historyIndex(player string) string { return "history/" + player }

// line is one game in a player's list. It has all that the list shows, so that a page is one read and
// outlasts the results. In the index it follows the time of its end, inverted so that the newest is first.
// It is stored as an array, to stay within the 64 bytes up to which Redis keeps a small set compactly.
type line struct {
	_              struct{} `cbor:",toarray"`
	WatchCode      string
	Race           int
	Variant        string
	Kind           result.Kind
	Home           int
	ElapsedMs      int64
	Place, Players int
}

// timeSize is how many bytes of an entry hold its time: enough for eight thousand years.
const timeSize = 6

func (l line) entry(endedAt int64) string {
	return string(binary.BigEndian.AppendUint64(nil, ^uint64(endedAt))[8-timeSize:]) + string(result.Marshal(l))
}

func parseEntry(entry string) (l line, endedAt int64, err error) {
	if len(entry) < timeSize {
		return l, 0, result.ErrDamaged
	}
	for _, b := range []byte(entry[:timeSize]) {
		endedAt = endedAt<<8 | int64(^b)
	}
	err = result.Unmarshal([]byte(entry[timeSize:]), &l)
	return l, endedAt, err
}

type indexEntry struct{ index, entry string }

// entriesOf returns all that a result adds to the lists and the statistics of the people who raced in it.
func entriesOf(r *result.Result) (entries []indexEntry) {
	racers := r.Racers()
	for _, m := range racers {
		if m.Bot != "" {
			continue
		}
		l := line{
			WatchCode: r.WatchCode, Race: r.Race, Variant: r.Variant.ID, Kind: r.Kind,
			Home: m.Best, ElapsedMs: m.ElapsedMs, Place: m.Place, Players: len(racers),
		}
		entries = append(entries, indexEntry{historyIndex(m.ID), l.entry(r.EndedAt)})
		if r.Kind != result.Practice && m.Moves > 0 {
			score := Score{Code: r.Code, Race: r.Race, Home: m.Best, Won: r.Won(m), ElapsedMs: m.ElapsedMs}
			entries = append(entries, indexEntry{score.index(m.ID, r.Variant.ID), score.entry()})
		}
	}
	return entries
}

// Index enters a result in the lists and the statistics of the people who raced in it.
func (a Archive) Index(ctx context.Context, r *result.Result) error {
	var writes errgroup.Group
	writes.SetLimit(concurrentWrites)
	for _, e := range entriesOf(r) {
		writes.Go(panics.AsError(func() error { return a.Store.Insert(ctx, e.index, e.entry) }))
	}
	return writes.Wait()
}

// Games returns a page of a player's games, newest first. Before is empty, or the Next of the page before.
func (a Archive) Games(ctx context.Context, player, before string, limit int) (protocol.Games, error) {
	after, err := base64.RawURLEncoding.DecodeString(before)
	if _, _, notEntry := parseEntry(string(after)); before != "" && (err != nil || notEntry != nil) {
		return protocol.Games{}, protocol.BadRequest.Errorf(`before must be the "next" of the page before, not %.40q.`, before)
	}
	entries, err := a.Store.Entries(ctx, historyIndex(player), string(after), limit+1)
	if err != nil {
		return protocol.Games{}, err
	}
	page := protocol.Games{Games: make([]protocol.Game, 0, limit)}
	if len(entries) > limit {
		entries = entries[:limit]
		page.Next = base64.RawURLEncoding.EncodeToString([]byte(entries[limit-1]))
	}
	keys := make([]string, len(entries))
	for i, entry := range entries {
		l, endedAt, err := parseEntry(entry)
		if err != nil {
			return protocol.Games{}, err
		}
		keys[i] = namesKey(result.ID{WatchCode: l.WatchCode, Race: l.Race})
		page.Games = append(page.Games, protocol.Game{
			Code: l.WatchCode, Race: l.Race, Variant: l.Variant, Kind: kindNames[l.Kind], EndedAt: endedAt,
			Home: l.Home, ElapsedMs: l.ElapsedMs, Place: l.Place, Players: l.Players,
		})
	}
	names, err := a.Store.GetAll(ctx, keys)
	for i := range names {
		page.Games[i].Expired = names[i] == nil
	}
	return page, err
}

// Recent returns a guest's latest races that ended within some time, and can still be read.
func (a Archive) Recent(ctx context.Context, guest protocol.Guest, within time.Duration) (protocol.RecentRaces, error) {
	recent := protocol.RecentRaces{Races: []protocol.RecentRace{}}
	entries, err := a.Store.Entries(ctx, historyIndex(guest.ID), "", maxRecent)
	if err != nil {
		return recent, err
	}
	var keys []string
	for _, entry := range entries {
		if l, endedAt, err := parseEntry(entry); err == nil && a.Now()-endedAt < within.Milliseconds() {
			keys = append(keys, resultKey(result.ID{WatchCode: l.WatchCode, Race: l.Race}))
		}
	}
	results, err := a.Store.GetAll(ctx, keys)
	for _, data := range results {
		r, err := result.Decode(data, nil)
		if err != nil || r.Racer(guest.ID) == nil {
			continue // It has expired, or can't be read.
		}
		m := r.Racer(guest.ID)
		m.Name = guest.Name
		race := protocol.RecentRace{
			Code: r.Code, Race: r.Race, Variant: r.Variant.ID, VariantName: r.Variant.Name,
			EndedAt: r.EndedAt, Players: len(r.Racers()), Goal: r.Goal(), Result: m.Standing(guest.Name),
		}
		if r.Attempt != nil {
			race.Daily = r.Attempt.Date
		}
		recent.Races = append(recent.Races, race)
	}
	return recent, err
}
