// Clocked is the server with a clock that browser tests can set: it starts at
// the time in FORTYRACE_TEST_NOW, and runs on from there.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"time"

	"fortyrace/server"
)

func main() {
	config := server.Config{DealPool: -1}
	flag.StringVar(&config.Addr, "addr", "", "where to listen")
	flag.StringVar(&config.DataDir, "data", "", "the embedded store")
	flag.StringVar(&config.Redis, "redis", "", "unused: Redis keeps its own time")
	flag.Parse()
	start, err := time.Parse(time.RFC3339, os.Getenv("FORTYRACE_TEST_NOW"))
	if err != nil {
		log.Fatal(err)
	}
	skew := time.Until(start)
	config.Clock = func() time.Time { return time.Now().Add(skew) }
	log.Fatal(server.Run(context.Background(), config))
}
