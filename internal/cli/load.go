package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rollcast/rollcast/internal/repository"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/internal/words"
)

// load reads the paths and the cluster that the arguments name, or else standard input if something is piped in.
func (a *app) load(command *cobra.Command, s *commonFlags, args []string) (*repository.Repository, error) {
	paths, err := a.resolveLive(command, s, args)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 && !s.live.on {
		if !isPiped(a.streams.In) {
			return nil, fmt.Errorf("give a file or a folder, pipe manifests in, or add --live (see `%s --help`)", command.CommandPath())
		}
		paths = []string{source.Stdin}
	}
	if err := errors.Join(mistypedCommand(command, paths), s.resolveZeroes(command)); err != nil {
		return nil, err
	}
	s.options.Config = s.settingsToRead(paths)
	if !isTerminal(a.streams.In) || !slices.Contains(paths, source.Stdin) && !s.live.on { // not while someone may be typing
		a.progress.set("reading")
	}
	s.repository, err = a.open(command.Context(), s, source.NewTree(a.streams.In), paths)
	if err != nil {
		return nil, err
	}
	defer a.progress.set("simulating")
	if !s.live.on {
		return s.repository, nil
	}
	if err := a.connect(s); err != nil || s.live.follows {
		return s.repository, err
	}
	return s.repository, s.readCluster(command.Context())
}

func mistypedCommand(command *cobra.Command, paths []string) error {
	if len(paths) == 0 || command.HasParent() || isPath(paths[0]) || strings.ContainsAny(paths[0], "./-") {
		return nil
	}
	var names []string
	for _, other := range command.Commands() {
		names = append(names, other.Name())
	}
	if nearest, likely := words.Nearest(paths[0], names); likely {
		return fmt.Errorf("%q is neither a command nor a path; did you mean `rollcast %s`?", paths[0], nearest)
	}
	return nil
}

// resolveZeroes tells the flags that were given as 0 from those that were not given.
func (s *commonFlags) resolveZeroes(command *cobra.Command) error {
	if command.Flags().Changed("replicas") {
		s.options.Replicas = &s.replicas
	}
	if command.Flags().Changed("node-count") && s.options.NodeCount == 0 {
		return errors.New("--node-count: there must be at least 1 node")
	}
	return nil
}

func isPiped(in io.Reader) bool {
	if f := asFile(in); f != nil {
		info, err := f.Stat()
		return err == nil && info.Mode()&os.ModeCharDevice == 0
	}
	return in != nil
}

func isTerminal(stream any) bool {
	f := asFile(stream)
	return f != nil && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}
