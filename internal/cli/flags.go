package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/repository"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// commonFlags holds the flags of every command that reads manifests.
type commonFlags struct {
	options        rollcast.Options
	output, colour choice
	config         string
	replicas       int
	verbose        bool
	search         searchFlags
	live           liveFlags
	// createsConfig is the flag by which a command creates the settings file, if it has one.
	createsConfig *bool
	// repository is what load has read.
	repository *repository.Repository
}

// addCommonFlags takes the formats that the command has besides text and JSON.
func addCommonFlags(command *cobra.Command, verboseUsage string, formats ...string) *commonFlags {
	s := &commonFlags{}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&s.options.Workload, "workload", "", "only this workload: `NAME`, or [NAMESPACE/]KIND/NAME")
	flags.StringVarP(&s.options.Selector, "selector", "l", "", "only the workloads whose labels match this `SELECTOR`")
	flags.StringVarP(&s.options.Namespace, "namespace", "n", "", "only this `NAMESPACE`, which objects without one are put in")
	flags.StringVar(&s.options.Startup, "startup", "", "`TIME` from process start to healthy: 45s, 40s-70s or never")
	flags.StringVar(&s.options.Shutdown, "shutdown", "", "`TIME` from SIGTERM to exit")
	flags.StringVar(&s.options.Listening, "listening", "", "`TIME` from process start to an open port, which a TCP probe passes")
	flags.StringVar(&s.options.AliveAfter, "alive-after", "", "`TIME` from process start to a passing liveness check")
	flags.StringVar(&s.options.Accepting, "accepting", "", "`TIME` from SIGTERM to the last new request that is taken")
	flags.StringVar(&s.options.LongestRequest, "longest-request", "", "`TIME` that a request takes")
	flags.Float64Var(&s.options.Rate, "rate", 0, "count the lost requests, at `N` a second")
	flags.StringVar(&s.options.PodStart, "pod-start", "", "`TIME` from placement to process, with image pull (default 0.75s)")
	flags.IntVar(&s.replicas, "replicas", 0, "what if there were `N` replicas")
	flags.IntVar(&s.options.NodeCount, "node-count", 0, "assume `N` nodes when the input has none")
	flags.IntVar(&s.options.ZoneCount, "zone-count", 0, "spread the assumed nodes over `N` zones")
	flags.StringVar(&s.options.KubeVersion, "kube-version", "", "Kubernetes `VERSION` (default: the cluster's, else "+manifest.DefaultVersion.String()+")")
	flags.StringVar(&s.config, "config", "", "settings `FILE` (default: the nearest .rollcast.yaml)")
	addSearch(command, &s.search)
	addLive(command, &s.live)
	addChoice(command, &s.output, "output", "o", "format", append([]string{"text", "json"}, formats...)...)
	addColour(command, &s.colour)
	flags.BoolVarP(&s.verbose, "verbose", "v", false, verboseUsage)

	command.Args = cobra.ArbitraryArgs
	command.ValidArgsFunction = cobra.FixedCompletions([]string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt)
	complete(command, "workload", s.completion(func(check *result.Check) (names []string) {
		for _, w := range check.Workloads {
			names = append(names, w.Name)
		}
		return names
	}))
	complete(command, "target", s.completion(func(check *result.Check) (names []string) {
		for _, t := range check.Targets {
			names = append(names, t.Name)
		}
		return names
	}))
	return s
}

// completion offers names from the paths that have been typed so far. It never reaches the network.
func (s *commonFlags) completion(of func(*result.Check) []string) cobra.CompletionFunc {
	return func(command *cobra.Command, paths []string, _ string) (names []string, _ cobra.ShellCompDirective) {
		quiet := &app{streams: Streams{In: strings.NewReader("")}, renderer: newRenderer()}
		defer quiet.renderer.Close()
		s.options = rollcast.Options{}
		s.search.options.Only = nil
		s.search.options.Fetch = false
		if opened, err := quiet.open(command.Context(), s, source.NewTree(quiet.streams.In), paths); err == nil {
			if check, err := opened.Check(command.Context(), rollcast.CheckOptions{}); err == nil {
				names = of(check)
			}
		}
		for i, name := range names {
			names[i] = report.Clean(name)
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

// wantsWorking reports whether the output has room for the sums behind each figure.
func (s *commonFlags) wantsWorking() bool { return s.verbose || s.output.value == "html" }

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
