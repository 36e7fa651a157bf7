package main

import (
	"flag"
	"fmt"
	"strings"
	"time"

	"fortyrace/server"
)

// keepFlags declares the flags that say how long races are kept. Config.Retention
// stays zero unless its flag is set, as that decides the default of the other.
func keepFlags(flags *flag.FlagSet, config *server.Config) {
	flags.Func("retention", "the `duration` for which a room is kept after its last change", func(text string) (err error) {
		if config.Retention, err = time.ParseDuration(text); err != nil {
			return fmt.Errorf("write a time with its unit, like 720h, not %q", text)
		}
		return nil
	})
	flags.Lookup("retention").DefValue = server.DefaultRetention.String()

	const usage = "the `duration` for which a finished race is kept, or forever; if --retention is set, the same by default"
	flags.Func("keep-results", usage, func(text string) error {
		keep, err := time.ParseDuration(text)
		switch {
		case strings.EqualFold(text, "forever"), err == nil && keep == 0:
			keep = server.KeepForever
		case err != nil || keep < 0:
			return fmt.Errorf("write a time with its unit, like 8760h for a year, or forever, not %q", text)
		}
		config.KeepResults = keep
		return nil
	})
	flags.Lookup("keep-results").DefValue = "forever"
}
