package redis

import (
	"testing"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redistest"
)

// servesManyRooms shows that batches over many tags are stored, and that another server hears of each room.
func servesManyRooms(t *testing.T, url string) {
	t.Helper()
	a, b, batch := open(t, url), open(t, url), steps(50, 1)
	var rooms []func() bool
	for i := range batch {
		batch[i].Due = 1
		heard := listen(t, b, batch[i].Topic)
		rooms = append(rooms, func() bool { return heard.Load() > 0 })
	}
	for _, result := range a.Append(t.Context(), batch) {
		if result.Outcome != store.Stored {
			t.Fatalf("%+v", result)
		}
	}
	for _, heard := range rooms {
		redistest.Await(t, "a hint", heard)
	}
	if due, err := b.Claim(t.Context(), 2, 3, 100); len(due) != len(batch) {
		t.Errorf("%d of %d logs were due: %v", len(due), len(batch), err)
	}
}

func TestAProxyThatShardsBehindOneAddressServesManyRooms(t *testing.T) {
	t.Parallel()
	servesManyRooms(t, redistest.StartShards(t))
}

// disguisedNode is a cluster of one node that doesn't tell its mode, and has the slots up to last.
func disguisedNode(t *testing.T, last int) *redistest.Server {
	if testing.Short() {
		t.Skip("a Cluster takes seconds to form")
	}
	node := redistest.Start(t, "cluster-enabled yes", "cluster-require-full-coverage no", `rename-command INFO ""`)
	node.Do("CLUSTER", "ADDSLOTSRANGE", 0, last)
	redistest.Await(t, "the cluster to form", func() bool { return node.Says("cluster_state:ok", "CLUSTER", "INFO") })
	return node
}

func TestAClusterThatHidesItsModeServesManyRooms(t *testing.T) {
	t.Parallel()
	servesManyRooms(t, disguisedNode(t, 16383).URL)
}

func TestAnAddressThatServesOnlySomeSlotsIsRefused(t *testing.T) {
	t.Parallel()
	refused(t, disguisedNode(t, 15000).URL, "start its URL with redis+cluster://")
}

func TestADatabaseThatIsShardedWhileInUseFailsOneBatch(t *testing.T) {
	t.Parallel()
	s := open(t, redistest.StartShards(t))
	s.sharded.Store(false)
	if result := s.Append(t.Context(), steps(50, 1))[0]; result.Err == nil {
		t.Fatalf("%+v", result)
	}
	if result := s.Append(t.Context(), steps(50, 1))[0]; result.Outcome != store.Stored {
		t.Errorf("%+v", result)
	}
}
