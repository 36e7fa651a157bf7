// Fortyrace races friends through the same deal of Forty and Eight solitaire or a relative.
// Run "fortyrace --help" for its commands.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"fortyrace/internal/typo"
)

// version is set by a release build: -ldflags "-X main.version=v1.2.3".
var version string

// commands is in the order of the help page.
var commands = []command{
	serveCommand,
	healthCommand,
	dealCommand,
	verifyCommand,
	solveCommand,
	loadCommand,
	exportCommand,
	importCommand,
	strikeCommand,
	playerCommand,
}

// defaultCommand runs when the command line names none.
const defaultCommand = "serve"

type command struct {
	name     string
	operands string // what follows the flags, like "FILE"; empty if nothing may
	summary  string // one line, for the list of commands
	details  string // optional, for the command's own help
	examples []string
	// setup declares the flags, and returns what to do once they are parsed.
	setup func(*flag.FlagSet) action
}

// An action's context ends at the first interrupt; a second one kills the process. Its error exits
// with 1, or with 2 if it comes from badUsage.
type action func(ctx context.Context, con console, operands []string) error

// console is the standard streams: results go to out, progress to err.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// errAnswerNo exits with 1 and no further words: the command has printed its answer.
var errAnswerNo = errors.New("the answer is no")

var errInterrupted = errors.New("interrupted")

type usageError struct{ error }

// badUsage is an error in the command line, or input that can't be read.
func badUsage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, console{os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}

// run carries out a command line and returns the exit code.
func run(ctx context.Context, con console, args []string) int {
	err := dispatch(ctx, con, args)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errAnswerNo) {
		printError(con.err, err)
	}
	if errors.As(err, new(usageError)) {
		return 2
	}
	return 1
}

func printError(w io.Writer, err error) { fmt.Fprintln(w, "fortyrace:", err) }

func dispatch(ctx context.Context, con console, args []string) error {
	name := defaultCommand
	if len(args) > 0 {
		switch word := strings.ToLower(mendDashes(args[0])); word {
		case "version", "--version", "-version":
			_, err := fmt.Fprintln(con.out, "fortyrace", buildVersion())
			return err
		case "help", "--help", "-help", "-h":
			if len(args) == 1 {
				return printHelp(con.out)
			}
			name, args = args[1], []string{"--help"}
		default:
			if !strings.HasPrefix(word, "-") {
				name, args = word, args[1:]
			}
		}
	}
	cmd, err := findCommand(name)
	if err != nil {
		return err
	}
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	act := cmd.setup(flags)
	operands, err := parseFlags(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return printCommandHelp(con.out, cmd, flags)
	case err != nil:
		return badUsage("%w\nSee \"fortyrace %s --help\".", err, cmd.name)
	case len(operands) > 0 && cmd.operands == "":
		return badUsage("%s takes only flags, not %q; put a value with spaces in quotes\nSee \"fortyrace %[1]s --help\".", cmd.name, operands[0])
	}
	return act(ctx, con, operands)
}

func findCommand(name string) (command, error) {
	var names []string
	for _, cmd := range commands {
		if cmd.name == name {
			return cmd, nil
		}
		names = append(names, cmd.name)
	}
	if near := typo.Nearest(name, append(names, "help", "version")); near != "" {
		return command{}, badUsage("there is no command %q: did you mean %q?", name, near)
	}
	return command{}, badUsage("there is no command %q: choose from %s", name, strings.Join(names, ", "))
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
