package main

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

func printHelp(w io.Writer) error {
	var b strings.Builder
	b.WriteString("Fortyrace: race your friends through the same deal of Forty and Eight solitaire.\n\n")
	fmt.Fprintf(&b, "Usage:\n  fortyrace [COMMAND] [flags]    with no command, %s\n\nCommands:\n", defaultCommand)
	for _, cmd := range commands {
		fmt.Fprintf(&b, "  %-8s %s\n", cmd.name, cmd.summary)
	}
	b.WriteString("\nExamples:\n")
	for _, cmd := range commands {
		if len(cmd.examples) > 0 {
			fmt.Fprintf(&b, "  %s\n", cmd.examples[0])
		}
	}
	b.WriteString("\n\"fortyrace COMMAND --help\" lists a command's flags; \"fortyrace --version\" prints the version.\n")
	b.WriteString("Exit codes: 0 fine; 1 the answer is no, or a failure; 2 bad usage or unreadable input.\n")
	_, err := io.WriteString(w, b.String())
	return err
}

func printCommandHelp(w io.Writer, cmd command, flags *flag.FlagSet) error {
	var b strings.Builder
	fmt.Fprintf(&b, "fortyrace %s: %s\n\n", cmd.name, cmd.summary)
	fmt.Fprintf(&b, "Usage:\n  %s\n\n", strings.TrimSpace("fortyrace "+cmd.name+" [flags] "+cmd.operands))
	if cmd.details != "" {
		fmt.Fprintf(&b, "%s\n\n", cmd.details)
	}
	b.WriteString("Flags:\n")
	flags.VisitAll(func(f *flag.Flag) {
		kind, usage := flag.UnquoteUsage(f)
		if !slices.Contains([]string{"", "0", "0s", "false"}, f.DefValue) {
			usage += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(&b, "  %s\n        %s\n", strings.TrimSpace("--"+f.Name+" "+kind), strings.ReplaceAll(usage, "\n", "\n        "))
	})
	fmt.Fprintf(&b, "\nExamples:\n  %s\n", strings.Join(cmd.examples, "\n  "))
	_, err := io.WriteString(w, b.String())
	return err
}
