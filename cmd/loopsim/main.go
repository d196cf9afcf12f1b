// Command loopsim runs real HTML and JavaScript on a deterministic model of the event loop.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim/internal/report"
)

// An exitStatus ends the command once all has been said. Any other error is one of usage.
type exitStatus int

const (
	statusFailed      exitStatus = 1
	statusUsage       exitStatus = 2
	statusLimit       exitStatus = 3
	statusInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func (s exitStatus) orNil() error {
	if s == 0 {
		return nil
	}
	return s
}

func main() {
	ctx, interrupt := context.WithCancel(context.Background())
	// Catching a signal takes two threads, and a small page is done before anyone could press Ctrl-C.
	time.AfterFunc(10*time.Millisecond, func() {
		caught, stop := signal.NotifyContext(ctx, os.Interrupt)
		<-caught.Done()
		stop() // a second Ctrl-C ends the process at once
		interrupt()
	})
	os.Exit(execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "loopsim",
		Short: "Run real HTML and JavaScript on a deterministic model of the event loop",
		Long: `loopsim runs a real page on a model of the event loop, in virtual time.
The same input gives the same output on every machine and every run.

Exit status: 0 done, 1 the page or a check failed, 2 wrong usage or unreadable
input, 3 a limit was hit.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(commandsFor(args)...)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	_, _ = fmt.Fprintln(stderr, "loopsim:", report.Inert(strings.Join(strings.Fields(err.Error()), " ")))
	return int(statusUsage)
}

// commandsFor returns the command that the arguments start with, or else all. To define flags slows a small run.
func commandsFor(args []string) (commands []*cobra.Command) {
	all := map[string]func() *cobra.Command{
		"run": runCommand, "jank": jankCommand, "compare": compareCommand,
		"explore": exploreCommand, "sweep": sweepCommand, "wpt": wptCommand,
		"verify": verifyCommand, "record": recordCommand,
		"test": testCommand, "init": initCommand, "replay": replayCommand, "profile": profileCommand,
	}
	if len(args) > 0 && all[args[0]] != nil {
		return []*cobra.Command{all[args[0]]()}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		commands = append(commands, all[name]())
	}
	return commands
}

// release is set by the linker in a build for npm.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown)"
}

// oneFile is the argument check of the commands that take a FILE.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s needs one FILE, and got %d; see loopsim %[1]s --help", cmd.Name(), len(args))
	}
	return nil
}
