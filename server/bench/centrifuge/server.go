// Package centrifuge carries a race on Centrifuge and its Redis broker. A move
// is an RPC that is published to the room's history before its reply, and
// progress is a publication to the room's channel.
package centrifuge

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/centrifugal/centrifuge"

	"fortyrace/internal/load"
)

const (
	// writeDelay gathers publications for as long as Fortyrace gathers progress.
	writeDelay  = 90 * time.Millisecond
	historySize = 100_000
	historyTTL  = 24 * time.Hour
)

// seating is the data of a connect command.
type seating struct {
	Room string `json:"room"`
	Seat int    `json:"seat"`
}

// Handler serves sockets, with the settings that cost least under a kind of workload: race, crowd or idle.
func Handler(redisURL, workload string) (http.Handler, error) {
	node, err := centrifuge.New(centrifuge.Config{})
	if err != nil {
		return nil, err
	}
	shard, err := centrifuge.NewRedisShard(node, centrifuge.RedisShardConfig{Address: redisURL})
	if err != nil {
		return nil, err
	}
	broker, err := centrifuge.NewRedisBroker(node, centrifuge.RedisBrokerConfig{Shards: []*centrifuge.RedisShard{shard}})
	if err != nil {
		return nil, err
	}
	node.SetBroker(broker)
	delay := writeDelay
	if workload == "race" {
		delay = 0 // A small room has too little progress to gather.
	}
	node.OnConnecting(func(_ context.Context, e centrifuge.ConnectEvent) (centrifuge.ConnectReply, error) {
		return admit(e, delay)
	})
	node.OnConnect(func(client *centrifuge.Client) { client.OnRPC(mover(node, client)) })
	return centrifuge.NewWebsocketHandler(node, centrifuge.WebsocketConfig{
		ReadBufferSize: 256, UseWriteBufferPool: true, ProcessCommandsOffReadLoop: workload == "idle",
	}), node.Run()
}

func admit(e centrifuge.ConnectEvent, delay time.Duration) (centrifuge.ConnectReply, error) {
	var at seating
	if json.Unmarshal(e.Data, &at) != nil {
		return centrifuge.ConnectReply{}, centrifuge.ErrorBadRequest
	}
	return centrifuge.ConnectReply{
		Credentials:       &centrifuge.Credentials{UserID: e.ClientID, Info: e.Data},
		Subscriptions:     map[string]centrifuge.SubscribeOptions{at.Room: {}},
		ReplyWithoutQueue: true, WriteDelay: delay, WriteWithTimer: true, MaxMessagesInFrame: -1,
	}, nil
}

func mover(node *centrifuge.Node, client *centrifuge.Client) centrifuge.RPCHandler {
	var at seating
	_ = json.Unmarshal(client.Info(), &at) // It was read once already.
	home := 0
	return func(e centrifuge.RPCEvent, reply centrifuge.RPCCallback) {
		var turn load.Turn
		err := json.Unmarshal(e.Data, &turn)
		if err == nil {
			_, err = node.Publish(at.Room+":moves", e.Data, centrifuge.WithHistory(historySize, historyTTL))
		}
		reply(centrifuge.RPCReply{Data: strconv.AppendInt(nil, int64(turn.Seq), 10)}, err)
		if err == nil && turn.Home != home {
			home = turn.Home
			_, _ = node.Publish(at.Room, []byte{byte(at.Seat), byte(home)}) // The generator counts progress that never came.
		}
	}
}
