package redis

import (
	"cmp"
	"context"
	"errors"

	goredis "github.com/redis/go-redis/v9"
)

// pipeline sends commands in one round trip to each node. Each command has its
// own error; the first that is not a missing key is also returned. After a
// failover, queue is called again.
func (s *Store) pipeline(ctx context.Context, queue func(goredis.Pipeliner)) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var commands []goredis.Cmder
	err := s.onMaster(ctx, func(c *client) (err error) {
		pipe := c.Pipeline()
		queue(pipe)
		commands, err = pipe.Exec(ctx)
		return err
	})
	if !errors.Is(err, goredis.Nil) {
		return s.explain(err)
	}
	for _, command := range commands {
		if err := command.Err(); err != nil && !errors.Is(err, goredis.Nil) {
			return s.explain(err)
		}
	}
	return nil
}

// run runs a script, loading it if Redis has forgotten it.
func (s *Store) run(ctx context.Context, script *goredis.Script, keys []string, args ...any) (reply *goredis.Cmd) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_ = s.onMaster(ctx, func(c *client) error { // The reply holds the error.
		reply = script.Run(ctx, c, keys, args...)
		return reply.Err()
	})
	return reply
}

// call is one run of a script. Its keys share a tag, if Redis is a cluster.
type call struct {
	keys  []string
	args  []any
	reply *goredis.Cmd
}

// runAll runs a script for each call in one round trip to each node.
func (s *Store) runAll(ctx context.Context, script *goredis.Script, calls []*call) {
	if len(calls) == 1 {
		calls[0].reply = s.run(ctx, script, calls[0].keys, calls[0].args...)
		return
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_ = s.onMaster(ctx, func(through *client) (refusal error) { // The replies hold the errors.
		sendAll(ctx, through, script, calls)
		var refused []*call
		for _, c := range calls {
			if err := c.reply.Err(); goredis.IsReadOnlyError(err) {
				refused, refusal = append(refused, c), err
			}
		}
		calls = refused
		return refusal
	})
}

func sendAll(ctx context.Context, through *client, script *goredis.Script, calls []*call) {
	first, again := through.Pipeline(), through.Pipeline()
	for _, c := range calls {
		c.reply = script.EvalSha(ctx, first, c.keys, c.args...)
	}
	execute(ctx, first)
	for _, c := range calls {
		if goredis.HasErrorPrefix(c.reply.Err(), "NOSCRIPT") {
			c.reply = script.Eval(ctx, again, c.keys, c.args...)
		}
	}
	execute(ctx, again)
}

// execute leaves every script with either its reply or an error.
func execute(ctx context.Context, pipe goredis.Pipeliner) {
	commands, err := pipe.Exec(ctx)
	for _, command := range commands {
		if script, ok := command.(*goredis.Cmd); ok && script.Err() == nil && script.Val() == nil {
			script.SetErr(cmp.Or(err, errors.New("no reply")))
		}
	}
}
