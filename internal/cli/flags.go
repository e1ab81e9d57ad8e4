package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/internal/words"
)

// shared holds the flags of every command that reads manifests.
type shared struct {
	rollcast.Options
	output, colour choice
	config         string
	replicas       int
	verbose        bool
	helm           source.Helm
	// files are what load has read.
	files []rollcast.File
}

func (s *shared) helmOptions() source.Helm {
	return source.Helm{Values: s.helm.Values, Set: s.helm.Set, Namespace: s.Namespace, KubeVersion: s.KubeVersion}
}

// addShared takes the formats that the command has besides text and JSON.
func addShared(command *cobra.Command, verboseUsage string, formats ...string) *shared {
	s := &shared{}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&s.Workload, "workload", "", "only this workload: `NAME`, or [NAMESPACE/]KIND/NAME")
	flags.StringVarP(&s.Namespace, "namespace", "n", "", "only this `NAMESPACE`, which objects without one are put in")
	flags.StringVar(&s.Startup, "startup", "", "`TIME` from process start to healthy: 45s, 40s-70s or never")
	flags.StringVar(&s.Shutdown, "shutdown", "", "`TIME` from SIGTERM to exit")
	flags.StringVar(&s.PodStart, "pod-start", "", "`TIME` from placement to process, with image pull (default 0.75s)")
	flags.IntVar(&s.replicas, "replicas", 0, "what if there were `N` replicas")
	flags.IntVar(&s.NodeCount, "node-count", 0, "assume `N` nodes when the input has none")
	flags.IntVar(&s.ZoneCount, "zone-count", 0, "spread the assumed nodes over `N` zones")
	flags.StringVar(&s.KubeVersion, "kube-version", "", "the cluster's `VERSION` (default "+manifest.DefaultVersion.String()+")")
	flags.StringVar(&s.config, "config", "", "settings `FILE` (default: the nearest .rollcast.yaml)")
	flags.StringArrayVar(&s.helm.Values, "values", nil, "a values `FILE` for a Helm chart; may be repeated")
	flags.StringArrayVar(&s.helm.Set, "helm-set", nil, "`KEY=VALUE` for a Helm chart; may be repeated")
	addChoice(command, &s.output, "output", "o", "format", append([]string{"text", "json"}, formats...)...)
	addColour(command, &s.colour)
	flags.BoolVarP(&s.verbose, "verbose", "v", false, verboseUsage)

	command.Args = cobra.ArbitraryArgs
	command.ValidArgsFunction = cobra.FixedCompletions([]string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt)
	complete(command, "workload", func(command *cobra.Command, paths []string, _ string) ([]string, cobra.ShellCompDirective) {
		var names []string
		if manifests, err := rollcast.Load(source.Read(command.Context(), paths, strings.NewReader(""), s.helmOptions()), rollcast.Options{}); err == nil {
			if check, err := manifests.Check(command.Context(), rollcast.CheckOptions{}); err == nil {
				for _, w := range check.Workloads {
					names = append(names, report.Clean(w.Name))
				}
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	})
	return s
}

// wantsWorking reports whether the output has room for the sums behind each figure.
func (s *shared) wantsWorking() bool { return s.verbose || s.output.value == "html" }

func complete(command *cobra.Command, flag string, with cobra.CompletionFunc) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, with))
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// addChoice adds such a flag. The first word is its default.
func addChoice(command *cobra.Command, c *choice, name, shorthand, usage string, allowed ...string) {
	*c = choice{allowed[0], allowed}
	command.Flags().VarP(c, name, shorthand, usage+": "+strings.Join(allowed, ", "))
	complete(command, name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "WORD" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return errors.New(words.Suggest(value, c.allowed))
	}
	c.value = value
	return nil
}

func flagError(command *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if nearest, likely := words.Nearest(unknown.GetSpecifiedName(), names); likely {
			return fmt.Errorf("%w; did you mean --%s?", err, nearest)
		}
	}
	return fmt.Errorf("%w (see `%s --help`)", err, command.CommandPath())
}

// load reads the paths, or standard input if there are none and something is piped in.
func (a *app) load(command *cobra.Command, s *shared, paths []string) (*rollcast.Manifests, error) {
	if len(paths) == 0 {
		if !isPiped(a.In) {
			return nil, fmt.Errorf("give a file or a folder, or pipe manifests in (see `%s --help`)", command.CommandPath())
		}
		paths = []string{source.Stdin}
	}
	if _, err := os.Stat(paths[0]); err != nil && !command.HasParent() && !strings.ContainsAny(paths[0], "./-") {
		var names []string
		for _, other := range command.Commands() {
			names = append(names, other.Name())
		}
		if nearest, likely := words.Nearest(paths[0], names); likely {
			return nil, fmt.Errorf("%q is neither a command nor a path; did you mean `rollcast %s`?", paths[0], nearest)
		}
	}
	if command.Flags().Changed("replicas") {
		s.Replicas = &s.replicas
	}
	if command.Flags().Changed("node-count") && s.NodeCount == 0 {
		return nil, errors.New("--node-count: there must be at least 1 node")
	}
	s.Config = source.Config(s.config, paths)
	if !slices.Contains(paths, source.Stdin) || !isTerminal(a.In) { // not while someone is typing
		a.progress.say("reading")
	}
	s.files = source.Read(command.Context(), paths, a.In, s.helmOptions())
	if len(s.helm.Values)+len(s.helm.Set) > 0 && !slices.ContainsFunc(s.files, func(f rollcast.File) bool { return strings.HasSuffix(f.Name, "Chart.yaml"+words.Rendered) }) {
		return nil, errors.New("--values and --helm-set need a chart folder, and no path is one")
	}
	defer a.progress.say("simulating")
	return rollcast.Load(s.files, s.Options)
}

func isPiped(in io.Reader) bool {
	if f := file(in); f != nil {
		info, err := f.Stat()
		return err == nil && info.Mode()&os.ModeCharDevice == 0
	}
	return in != nil
}

func isTerminal(stream any) bool {
	f := file(stream)
	return f != nil && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}
