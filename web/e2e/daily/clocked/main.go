// Clocked is the server with a clock that browser tests can set.
package main

import (
	"cmp"
	"context"
	"flag"
	"log"
	"time"

	"fortyrace/server"
)

func main() {
	var (
		config server.Config
		start  time.Time
	)
	flag.StringVar(&config.Addr, "addr", "", "as for fortyrace serve")
	flag.StringVar(&config.DataDir, "data", "", "as for fortyrace serve")
	flag.DurationVar(&config.KeepResults, "keep-results", 0, "as for fortyrace serve")
	pool := flag.Int("deal-pool", 0, "as for fortyrace serve")
	flag.TextVar(&start, "now", time.Now(), "the `time` from which the clock runs on")
	flag.Parse()
	skew := time.Until(start)
	config.DealPool, config.Clock = cmp.Or(*pool, -1), func() time.Time { return time.Now().Add(skew) }
	log.Fatal(server.Run(context.Background(), config))
}
