package migrate

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"fortyrace/server/internal/backup"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/migrate/migratetest"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
)

// withoutLogsOfResults takes from want the logs in their last hour that got lacks, since an import of format 1 writes none.
func withoutLogsOfResults(want, got map[string]thing) map[string]thing {
	want = maps.Clone(want)
	maps.DeleteFunc(want, func(name string, w thing) bool {
		return strings.HasPrefix(name, "race/") && w.keep <= race.LogGrace && got[name].content == ""
	})
	return want
}

func TestAnImportEndsAsAMigrationInPlaceDoesAndMergingItAgainChangesNothing(t *testing.T) {
	eachKind(t, func(t *testing.T, empty emptyStores) {
		m := migration(empty(t)())
		log := m.logged()
		summary := must(restore(t.Context(), m, migratetest.Backup, false))
		imported := contents(t, m.Store)
		wantContents(t, m.Store, withoutLogsOfResults(upgraded(t, migratetest.Backup), imported))
		if summary.Logs != 5 || summary.Skipped != 0 || !strings.Contains(log.String(), "into results") {
			t.Errorf("the summary is %+v, with five races running, and the log is:\n%s", summary, log)
		}

		if _, err := restore(t.Context(), m, migratetest.Backup, false); !errors.Is(err, backup.ErrNotEmpty) {
			t.Errorf("importing again without merging gives %v", err)
		}
		wantContents(t, m.Store, imported)
		must(restore(t.Context(), m, migratetest.Backup, true))
		wantContents(t, m.Store, imported)
	})
}

func TestAnImportKilledAtAnyWriteIsFinishedByMerging(t *testing.T) {
	eachKind(t, func(t *testing.T, empty emptyStores) {
		file, whole := smallBackup(t), empty(t)()
		must(restore(t.Context(), migration(whole), file, false))
		want := contents(t, whole)
		atEveryWrite(t, func(t *testing.T, writes int) error {
			st := empty(t)()
			_, err := restore(t.Context(), migration(killedAfter(st, writes)), file, false)
			must(restore(t.Context(), migration(st), file, true))
			wantContents(t, st, want)
			return err
		})
	})
}

// Such a race has a result, and only its log can still give it a room and a place in its players' lists.
func TestAnImportKeepsTheLogOfARaceThatWasBeingSaved(t *testing.T) {
	t.Parallel()
	whole := migratetest.Format1(t, migratetest.Backup, storetest.Bolt(t))()
	from := migratetest.Format1(t, export(t, only{whole, []string{logOf("win", 1)}}), storetest.Bolt(t))()
	r, _ := must(hub.Fold(&race.State{}, must(from.Read(t.Context(), logOf("win", 1))))).Result()
	must(migration(from).Archive.Put(t.Context(), r, 0))
	must(0, from.SetFormat(t.Context(), store.Format))
	file, want := export(t, from), contents(t, from)

	for writes := range 6 {
		to := storetest.Bolt(t)()
		if _, err := restore(t.Context(), migration(killedAfter(to, writes)), file, false); !errors.Is(err, errKilled) {
			t.Fatalf("after %d writes the import gives %v", writes, err)
		}
		must(restore(t.Context(), migration(to), file, true))
		wantContents(t, to, want)
	}
}

func TestABackupMergesIntoAStoreOfFormat1(t *testing.T) {
	eachKind(t, func(t *testing.T, empty emptyStores) {
		want := upgraded(t, migratetest.Backup)
		st := migratetest.Format1(t, smallBackup(t), empty(t))()
		must(restore(t.Context(), migration(st), migratetest.Backup, true))
		wantContents(t, st, withoutLogsOfResults(want, contents(t, st)))
	})
}

func TestAMergeLeavesTheStoreItsOwnRoomsThoughTheBackupHasOthersWithTheirCodes(t *testing.T) {
	t.Parallel()
	ctx, m := t.Context(), migration(storetest.Bolt(t)())
	records := must(migratetest.Format1(t, migratetest.Backup, storetest.Bolt(t))().Read(ctx, logOf("custom", 1)))
	own, rooms := *must(hub.Fold(&race.State{}, records)), hub.SavedRooms{Store: m.Store}
	own.WatchCode = "BCDFGHJKMN"
	for _, name := range []string{"win", "running"} {
		own.Code = release.Rooms[name].Code
		must(0, rooms.Put(ctx, &own, retention))
	}

	m.Store = unreadable{Store: m.Store, damaged: logOf("ghost", 1)}
	must(restore(ctx, m, migratetest.Backup, true))
	for _, name := range []string{"win", "running"} {
		if got := must(rooms.WatchCode(ctx, release.Rooms[name].Code)); got != own.WatchCode || len(must(m.Store.Read(ctx, logOf(name, 1)))) > 0 {
			t.Errorf("the backup's room %q has taken the code of the store's", name)
		}
	}
	if !must(m.Archive.Has(ctx, result.ID{WatchCode: release.Rooms["win"].WatchCode, Race: 1})) {
		t.Error("the backup's race has no result, though its permanent address is free")
	}
}
