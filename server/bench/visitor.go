package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"fortyrace/server/bench/neighbours"
)

// visitorVariable makes this program the heavy visitor of the scene that it names. That process reads
// a neighbours.Visitor, writes true when it begins, goes on until its input ends, and writes its outcomes.
const visitorVariable = "FORTYRACE_BENCH_VISITOR"

func sceneName(s neighbours.Scene) string { return s.Name }

// visitIfVisitor never returns in a process that besideVisitor started.
func visitIfVisitor() {
	name := os.Getenv(visitorVariable)
	if name == "" {
		return
	}
	scenes, err := choose(neighbours.Scenes, name, sceneName)
	fail(err)
	var visitor neighbours.Visitor
	fail(json.NewDecoder(os.Stdin).Decode(&visitor))
	stop, out := make(chan struct{}), json.NewEncoder(os.Stdout)
	go func() {
		defer close(stop)
		_, _ = io.Copy(io.Discard, os.Stdin) // Any end will do.
	}()
	outcomes, err := visitor.Visit(context.Background(), scenes[0], func() { fail(out.Encode(true)) }, stop)
	fail(err)
	fail(out.Encode(outcomes))
	os.Exit(0)
}

// besideVisitor calls meanwhile while a visitor plays a scene. The visitor has a process of
// its own, with one thread and a low priority, because a real one wouldn't share the server's cores.
func besideVisitor(ctx context.Context, scene neighbours.Scene, visitor *neighbours.Visitor, meanwhile func()) (outcomes neighbours.Outcomes, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, "nice", "-n", "5", self)
	cmd.Env, cmd.Stderr = []string{visitorVariable + "=" + scene.Name, "GOMAXPROCS=1"}, os.Stderr
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, cmd.Start()); err != nil {
		return nil, err
	}
	replies := json.NewDecoder(output)
	if err = json.NewEncoder(input).Encode(visitor); err == nil {
		err = replies.Decode(new(bool))
	}
	if err == nil {
		meanwhile()
	}
	input.Close()
	if err == nil {
		err = replies.Decode(&outcomes)
	}
	if err = errors.Join(err, cmd.Wait()); err != nil {
		return nil, fmt.Errorf("the visitor failed: %w", err)
	}
	return outcomes, nil
}
