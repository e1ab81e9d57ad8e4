package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/live"
	"github.com/rollcast/rollcast/internal/repository"
)

// liveFlags are kubectl's.
type liveFlags struct {
	options           live.Options
	on, allNamespaces bool
	// plan says what the command reads. With wholeCluster it reads every namespace, and -n only narrows the report.
	plan func() (needs live.Need, wholeCluster bool)
	// nodes takes the nodes that are named as arguments. It is nil for a command that has no use for them.
	nodes *[]string
	// follows is set if the cluster is read again and again. The first reading is then left to the command.
	follows bool
	client  *live.Client
	scope   live.Scope
}

func addLive(command *cobra.Command, l *liveFlags) {
	flags := command.Flags()
	l.plan = func() (live.Need, bool) { return live.Nodes | live.OtherNamespaces | live.Routes, false }
	flags.BoolVar(&l.on, "live", false, "read the kubeconfig's cluster; files are taken as applied to it")
	flags.StringVar(&l.options.Kubeconfig, "kubeconfig", "", "kubeconfig `FILE`; implies --live")
	flags.StringVar(&l.options.Context, "context", "", "kubeconfig context `NAME`; implies --live")
	flags.BoolVarP(&l.allNamespaces, "all-namespaces", "A", false, "with --live, every namespace")
	flags.StringVar(&l.options.As, "as", "", "with --live, act as this `USER`")
	flags.StringArrayVar(&l.options.AsGroups, "as-group", nil, "with --as, a `GROUP` of that user; may be repeated")
	flags.DurationVar(&l.options.Timeout, "request-timeout", live.DefaultTimeout, "`TIME` to wait for each answer of the server")
	flags.IntVar(&l.options.ChunkSize, "chunk-size", live.DefaultChunkSize, "list `N` objects at a time")
}

func (a *app) wantsLive(command *cobra.Command, s *commonFlags) bool {
	if command.Flags().Changed("live") {
		return s.live.on
	}
	return a.plugin || s.live.options.Kubeconfig != "" || s.live.options.Context != ""
}

func (a *app) openClient(l *liveFlags) (err error) {
	l.options.Attended = isTerminal(a.streams.In) && isTerminal(a.streams.Err)
	l.options.UserAgent = "rollcast/" + buildVersion()
	l.client, err = live.Connect(l.options)
	return err
}

// connect works out what to read: as in kubectl, the context's namespace unless something names another.
func (a *app) connect(s *commonFlags) error {
	l := &s.live
	if err := a.openClient(l); err != nil {
		return err
	}
	if target, err := forecast.ParseTarget(s.options.Workload); err == nil && !l.allNamespaces {
		s.options.Namespace = cmp.Or(s.options.Namespace, target.Namespace())
	}
	home := cmp.Or(s.options.Namespace, l.client.Namespace)
	needs, wholeCluster := l.plan()
	l.scope = live.Scope{Needs: needs, Namespaces: []string{home}, Everywhere: l.allNamespaces || wholeCluster}
	switch {
	case s.options.Namespace != "":
	case s.repository.HasPaths():
		l.scope.Namespaces = namespacesOf(s.repository, home)
	case !l.scope.Everywhere:
		s.options.Namespace = home
	}
	return nil
}

// namespacesOf gives the objects that have none the home namespace.
func namespacesOf(r *repository.Repository, home string) []string {
	namespaces := r.Namespaces()
	for i, namespace := range namespaces {
		namespaces[i] = cmp.Or(namespace, home)
	}
	if len(namespaces) == 0 {
		return []string{home}
	}
	slices.Sort(namespaces)
	return slices.Compact(namespaces)
}

// readCluster reads it afresh. The files are taken as applied to it.
func (s *commonFlags) readCluster(ctx context.Context) (err error) {
	s.options.Cluster, err = s.live.client.Read(ctx, s.live.scope)
	s.repository.Options = s.options
	return err
}
