//go:build unix

package chaos

import (
	"context"
	"testing"

	"github.com/coder/websocket"

	"fortyrace/engine"
	"fortyrace/server/client"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/protocol"
)

func TestAHungMasterStallsOnlyItsOwnRooms(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	ctx, server := t.Context(), serve(t, "REDIS="+cluster.URL)
	st := must(redis.Open(ctx, redis.Options{URL: cluster.URL}))
	defer st.Close()
	player := &client.Client{URL: server.url()}
	must(0, player.Register(ctx, "Player"))

	// There is a race on each master.
	races := map[string]*client.Conn{}
	for len(races) < len(cluster.Nodes) {
		room := must(player.CreateRoom(ctx, protocol.Choices{Seed: new("83"), CountdownSeconds: new(0)}))
		if master := st.Lane("race/" + room.Code + "/1"); races[master] == nil {
			races[master] = must(player.Dial(ctx, room.Code))
			defer races[master].Close()
			must(0, races[master].Send(ctx, protocol.Start{}))
			must(0, await[protocol.Deal](ctx, races[master]))
		}
	}
	draw := func(ctx context.Context, race *client.Conn, seq int) error {
		must(0, race.Send(ctx, protocol.Move{Seq: seq, Moves: []string{engine.Draw.String()}}))
		return await[protocol.Ack](ctx, race)
	}

	cluster.Nodes[0].Pause()
	stalled, givenUp := context.WithCancelCause(ctx)
	go func() { givenUp(draw(ctx, races[cluster.Nodes[0].Addr], 1)) }()
	for seq := 1; seq <= 20; seq++ {
		for _, node := range cluster.Nodes[1:] {
			if err := draw(stalled, races[node.Addr], seq); err != nil {
				t.Fatalf("move %d on a healthy master was still waiting when the hung one's room ended with: %v", seq, context.Cause(stalled))
			}
		}
	}
	<-stalled.Done()
	if code := websocket.CloseStatus(context.Cause(stalled)); code != protocol.CloseComeBack {
		t.Errorf("the hung master's room ended with: %v", context.Cause(stalled))
	}
}

// await reads a socket up to an event of one type.
func await[E protocol.Event](ctx context.Context, conn *client.Conn) error {
	for {
		event, err := conn.Next(ctx)
		if _, found := event.(E); found || err != nil {
			return err
		}
	}
}
