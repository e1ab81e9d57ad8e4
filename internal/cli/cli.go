// Package cli is the command line: flags in, a library call, a renderer out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast/internal/memory"
	"github.com/rollcast/rollcast/internal/render"
	"github.com/rollcast/rollcast/internal/report"
)

// The exit statuses.
const (
	statusOK          = 0
	statusFailed      = 1
	statusBadInput    = 2
	statusInterrupted = 130
	statusTerminated  = 143
)

// version is set by the linker in a release.
var version string

// Streams are a process's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// app is one run of the program.
type app struct {
	streams Streams
	// plugin is set when it runs as `kubectl rollcast`, which reads the cluster unless told not to.
	plugin   bool
	status   int
	progress progress
	renderer *render.Renderer
	// writing is held while a file is written, and for good once the run is interrupted.
	writing sync.Mutex
}

// Run runs a command line, which starts with the program's name, and returns the exit status.
func Run(ctx context.Context, line []string, streams Streams) int {
	a := &app{streams: streams, plugin: strings.HasPrefix(filepath.Base(line[0]), "kubectl-")}
	a.renderer = newRenderer()
	defer a.renderer.Close()
	root := a.rootCommand(line[1:])
	root.SetArgs(line[1:])
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	if isTerminal(streams.Err) {
		a.progress.out = streams.Err
	}
	// Reading and parsing cannot be cancelled, so an interrupt does not wait for them.
	finished := make(chan error, 1)
	go func() { finished <- root.ExecuteContext(ctx) }()
	var err error
	select {
	case err = <-finished:
	case <-ctx.Done():
		a.writing.Lock()
		err = ctx.Err()
	}
	a.progress.stop()
	switch exceeded, isTooLarge := errors.AsType[memory.Exceeded](context.Cause(ctx)); {
	case err != nil && isTooLarge:
		a.notify(exceeded.Error())
		return statusBadInput
	case err != nil && ctx.Err() != nil:
		a.notify("interrupted")
		if errors.Is(context.Cause(ctx), errTerminated) {
			return statusTerminated
		}
		return statusInterrupted
	case isClosedPipe(err): // the reader has seen enough, as head does
	case err != nil:
		a.notify(err.Error())
		return statusBadInput
	}
	return a.status
}

// isClosedPipe is for where no signal ends the process first: on Windows, and under a parent that ignores SIGPIPE.
func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

func (a *app) notify(message string) {
	for line := range strings.SplitSeq(message, "\n") {
		_, _ = fmt.Fprintln(a.streams.Err, "rollcast:", report.Clean(line)) // there is nowhere left to report to
	}
}

// Commands is the tree of commands and their flags.
func Commands() *cobra.Command { return new(app).rootCommand(nil) }

// commands makes each command, by its name.
var commands = map[string]func(*app) *cobra.Command{
	"check":    (*app).checkCommand,
	"rollout":  (*app).rolloutCommand,
	"release":  (*app).releaseCommand,
	"drain":    (*app).drainCommand,
	"upgrade":  (*app).upgradeCommand,
	"status":   (*app).statusCommand,
	"fix":      (*app).fixCommand,
	"tune":     (*app).tuneCommand,
	"diff":     (*app).diffCommand,
	"targets":  (*app).targetsCommand,
	"measure":  (*app).measureCommand,
	"snapshot": (*app).snapshotCommand,
	"explain":  (*app).explainCommand,
}

// rootCommand is check under another name, with the other commands below it. If the arguments start with
// one of those, the rest are left out, as their flags would take a tenth of a short run to set up.
func (a *app) rootCommand(args []string) *cobra.Command {
	root := a.checkCommand()
	root.Use = "rollcast [PATH]..."
	root.Version = buildVersion()
	root.Long = `rollcast forecasts what Kubernetes will do with a set of manifests: how long a container gets to
start, how long a rollout takes and how much capacity it removes, whether a drain can finish, and
whether a pod has time to shut down. It changes nothing in a cluster.

With no command it runs check.`
	if a.plugin {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl rollcast"}
		root.Long += " As a kubectl plugin it reads the cluster, unless given --live=false."
	}
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetFlagErrorFunc(flagError)
	namesOne := len(args) > 0 && commands[args[0]] != nil
	for name, newCommand := range commands {
		if !namesOne || name == args[0] {
			root.AddCommand(newCommand(a))
		}
	}
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		if command.Name() == "completion" {
			command.Example = "  source <(rollcast completion bash)\n  rollcast completion zsh > \"${fpath[1]}/_rollcast\""
		}
	}
	root.SetHelpFunc(examplesFirst(root.HelpFunc()))
	return root
}

// examplesFirst moves a command's examples to the top of its help.
func examplesFirst(help func(*cobra.Command, []string)) func(*cobra.Command, []string) {
	return func(command *cobra.Command, args []string) {
		if command.HasExample() {
			_, _ = fmt.Fprintf(command.OutOrStdout(), "Examples:\n%s\n\n", command.Example) // the rest of the help reports a failure
			command.Example = ""
		}
		help(command, args)
	}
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

// asFile returns the stream as a file, or nil.
func asFile(stream any) *os.File {
	f, _ := stream.(*os.File)
	return f
}
