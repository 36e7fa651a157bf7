package storetest_test

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/internal/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A behaviour is checked on an empty store.
type behaviour func(t *testing.T, open func() store.Store)

var ofEveryStore = []behaviour{
	appendsFollowTheHead, repeatedAppendIsStoredOnce, staleHeadIsBehind, foreignHeadHasDiverged,
	batchAnswersEachAppendInOrder, racingAppendsHaveOneWinner, dueLogsAreClaimedUntilCleared, racingClaimsShareOutTheLogs,
	valuesArePutAndDeleted, swapNeedsTheOldValue, racingSwapsLoseNoUpdate, ranksAgreeWithASortedList,
	queuesAreFirstInFirstOut, racingPopsTakeEachItemOnce, expiredThingsAreGoneAndStartAfresh, keepOfZeroIsForGood,
	anyBytesMakeAName, scanListsLiveNamesOfOneKind, dataOutlivesTheServer, notesNeverReturnToTheSender, clockTellsTheTime,
	indexesAgreeWithSortedLists, indexWithoutEntriesIsAbsent, racingInsertsCountEachEntryOnce, anyBytesNameAnIndex,
	newStoreKeepsTheCurrentFormat, shortestKeepDeletesALog, swapCanLeaveTheKeepAsItIs,
}

var ofSharedStores = []behaviour{notesReachOtherServers, appendsHintToOtherServers, laterSubscriberReplacesTheEarlier}

func TestEmbeddedStoreConforms(t *testing.T) {
	t.Parallel()
	for _, b := range ofEveryStore {
		t.Run(b.name(), func(t *testing.T) { b(t, storetest.Bolt(t)) })
	}
}

func TestStandaloneRedisConforms(t *testing.T) {
	t.Parallel()
	conforms(t, redistest.Start(t).URL)
}

func TestSentinelConforms(t *testing.T) {
	t.Parallel()
	conforms(t, redistest.StartSentinel(t).URL)
}

func TestClusterConforms(t *testing.T) {
	t.Parallel()
	conforms(t, redistest.StartCluster(t).URL)
}

// conforms gives each behaviour its own prefix, so it shows that prefixes keep
// installations apart too.
func conforms(t *testing.T, url string) {
	for i, b := range append(ofSharedStores, ofEveryStore...) {
		t.Run(b.name(), func(t *testing.T) {
			b(t, storetest.Redis(t, redis.Options{URL: url, Prefix: fmt.Sprintf("test[%d]*:", i)}))
		})
	}
}

func (b behaviour) name() string {
	name := runtime.FuncForPC(reflect.ValueOf(b).Pointer()).Name()
	return name[strings.LastIndex(name, ".")+1:]
}

// must fails the test by panicking, so that it can wrap a call.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// same takes nil and empty lists as equal.
func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if g, w := fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want); g != w {
		t.Fatalf("%s: got %.300s, want %.300s", what, g, w)
	}
}

func clockTellsTheTime(t *testing.T, open func() store.Store) {
	s := open()
	before := time.Now().Truncate(time.Millisecond)
	now := must(s.Now(t.Context()))
	if now.Before(before) || now.After(time.Now()) {
		t.Fatalf("the store says %v at %v", now, before)
	}
}

func newStoreKeepsTheCurrentFormat(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	same(t, "a new store", must(s.Format(ctx)), store.Format)
	ok(t, s.SetFormat(ctx, store.Format-1))
	same(t, "an unknown format is refused", s.SetFormat(ctx, store.Format+1) != nil, true)
	same(t, "after reopening", must(open().Format(ctx)), store.Format)
}
