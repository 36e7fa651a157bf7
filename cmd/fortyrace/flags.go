package main

import (
	"flag"
	"fmt"
	"io"
	"strings"

	"fortyrace/internal/typo"
)

// parseFlags lets flags stand before, between or after the operands, which it returns.
func parseFlags(flags *flag.FlagSet, args []string) (operands []string, err error) {
	flags.SetOutput(io.Discard)
	for len(args) > 0 {
		arg := mendDashes(args[0])
		if arg == "--" {
			return append(operands, args[1:]...), nil
		}
		if arg == "-" || !strings.HasPrefix(arg, "-") {
			operands, args = append(operands, args[0]), args[1:]
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		args = args[1:]
		f := flags.Lookup(name)
		switch {
		case name == "h" || name == "help":
			return nil, flag.ErrHelp
		case f == nil:
			return nil, unknownFlag(flags, name)
		case hasValue:
		case isSwitch(f):
			value = "true"
		case len(args) == 0:
			return nil, fmt.Errorf("--%s needs a value (one that starts with # needs quotes)", name)
		default:
			value, args = args[0], args[1:]
		}
		if err := flags.Set(name, value); err != nil {
			return nil, badValue(f, value, err)
		}
	}
	return operands, nil
}

// mendDashes restores the two hyphens that a chat app or a word processor made into a dash.
func mendDashes(arg string) string {
	if name := strings.TrimLeft(arg, "–—−"); name != arg && name != "" {
		return "--" + name
	}
	return arg
}

func isSwitch(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

func unknownFlag(flags *flag.FlagSet, name string) error {
	var names []string
	flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	if near := typo.Nearest(strings.ToLower(name), names); near != "" {
		return fmt.Errorf("%s has no flag --%s: did you mean --%s?", flags.Name(), name, near)
	}
	return fmt.Errorf("%s has no flag --%s", flags.Name(), name)
}

// badValue says what the flag wants, where package flag would only say "parse error".
func badValue(f *flag.Flag, value string, err error) error {
	kind, _ := flag.UnquoteUsage(&flag.Flag{Value: f.Value})
	wants := map[string]string{
		"": "true or false", "duration": "a time with its unit, like 2s or 5m", "float": "a number",
		"int": "a whole number", "uint": "a whole number",
	}[kind]
	if wants == "" {
		return fmt.Errorf("--%s: %w", f.Name, err)
	}
	return fmt.Errorf("--%s needs %s, not %q", f.Name, wants, value)
}
