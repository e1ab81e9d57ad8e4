package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/live"
	"github.com/rollcast/rollcast/internal/manifest"
)

// liveFlags are kubectl's.
type liveFlags struct {
	live.Options
	on, allNamespaces bool
	// plan says what the command reads. With wholeCluster it reads every namespace, and -n only narrows the report.
	plan func() (needs live.Need, wholeCluster bool)
	// nodes takes the nodes that are named as arguments. It is nil for a command that has no use for them.
	nodes  *[]string
	client *live.Client
	scope  live.Scope
}

func addLive(command *cobra.Command, l *liveFlags) {
	flags := command.Flags()
	l.plan = func() (live.Need, bool) { return live.Nodes | live.Neighbours | live.Wiring, false }
	flags.BoolVar(&l.on, "live", false, "read the kubeconfig's cluster; files are taken as applied to it")
	flags.StringVar(&l.Kubeconfig, "kubeconfig", "", "kubeconfig `FILE`; implies --live")
	flags.StringVar(&l.Context, "context", "", "kubeconfig context `NAME`; implies --live")
	flags.BoolVarP(&l.allNamespaces, "all-namespaces", "A", false, "with --live, every namespace")
	flags.StringVar(&l.As, "as", "", "with --live, act as this `USER`")
	flags.StringArrayVar(&l.AsGroups, "as-group", nil, "with --as, a `GROUP` of that user; may be repeated")
	flags.DurationVar(&l.Timeout, "request-timeout", live.DefaultTimeout, "`TIME` to wait for each answer of the server")
	flags.IntVar(&l.ChunkSize, "chunk-size", live.DefaultChunkSize, "list `N` objects at a time")
}

func (a *app) wantsLive(command *cobra.Command, s *shared) bool {
	if command.Flags().Changed("live") {
		return s.live.on
	}
	return a.plugin || s.live.Kubeconfig != "" || s.live.Context != ""
}

// connect works out what to read: as in kubectl, the context's namespace unless something names another.
func (a *app) connect(s *shared) (err error) {
	l := &s.live
	l.Attended, l.UserAgent = isTerminal(a.In) && isTerminal(a.Err), "rollcast/"+buildVersion()
	if l.client, err = live.Connect(l.Options); err != nil {
		return err
	}
	if target, err := forecast.ParseTarget(s.Workload); err == nil && !l.allNamespaces {
		s.Namespace = cmp.Or(s.Namespace, target.Namespace())
	}
	home := cmp.Or(s.Namespace, l.client.Namespace)
	needs, wholeCluster := l.plan()
	l.scope = live.Scope{Needs: needs, Namespaces: []string{home}, Everywhere: l.allNamespaces || wholeCluster}
	switch {
	case s.Namespace != "":
	case len(s.files) > 0:
		l.scope.Namespaces = namespacesOf(s.files, home)
	case !l.scope.Everywhere:
		s.Namespace = home
	}
	return nil
}

func namespacesOf(files []rollcast.File, home string) []string {
	var inputs []manifest.Input
	for _, f := range files {
		inputs = append(inputs, manifest.Input{Name: f.Name, Data: f.Data, Found: f.InFolder, Err: f.Err})
	}
	var namespaces []string
	for _, o := range manifest.Load(inputs, manifest.Options{Version: manifest.DefaultVersion, Namespace: home}).Modelled() {
		if o.Namespace != "" && !slices.Contains(namespaces, o.Namespace) {
			namespaces = append(namespaces, o.Namespace)
		}
	}
	if len(namespaces) == 0 {
		return []string{home}
	}
	return namespaces
}

// loadLive reads the cluster afresh, and applies the files to it.
func (s *shared) loadLive(ctx context.Context) (_ *rollcast.Manifests, err error) {
	if s.Cluster, err = s.live.client.Read(ctx, s.live.scope); err != nil {
		return nil, err
	}
	return rollcast.Load(s.files, s.Options)
}
