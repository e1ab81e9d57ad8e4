package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/live"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

func (a *app) statusCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "status [KIND/NAME | PATH...]",
		Short: "Say whether what is rolling or draining now is slow or stuck, why, and the time left",
		Long: `Status looks at each unfinished rollout, and each cordoned node that still holds pods. It says
whether that is slow or stuck, with the evidence, and how long is left.

It reads a cluster with --live, or a dump, whose newest timestamp counts as now:

  ` + words.StatusDump + ` > dump.yaml

The exit status is 1 if something is stuck, or if --watch reaches its --timeout.`,
		Example: `  rollcast status --live -n shop                 # everything in flight there
  rollcast status --live deploy/web --watch      # in place of kubectl rollout status
  rollcast status --live node/node-1             # why does this drain hang?
  rollcast status dump.yaml`,
	}
	var options rollcast.StatusOptions
	flags := command.Flags()
	watching := flags.BoolP("watch", "w", false, "follow it until it has finished or is stuck; needs --live")
	timeout := flags.Duration("timeout", 0, "with --watch, give up after this `TIME`")
	flags.StringSliceVar(&options.Nodes, "node", nil, "only the node with this `NAME`; may be repeated")
	s := addCommonFlags(command, "list every item", "html")
	s.live.nodes = &options.Nodes
	for _, whatIf := range []string{"replicas", "node-count", "zone-count"} {
		cobra.CheckErr(flags.MarkHidden(whatIf))
	}
	s.live.plan = func() (live.Need, bool) {
		if len(options.Nodes) == 0 && (s.options.Workload != "" || s.options.Selector != "" || s.repository.HasPaths()) {
			return live.Events, false // the scheduler's own verdict is on the pods
		}
		return live.Events | live.Nodes, len(options.Nodes) > 0
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		if flags.Changed("replicas") || flags.Changed("node-count") || flags.Changed("zone-count") {
			return errors.New("status is about what is there, so it takes no --replicas, --node-count or --zone-count")
		}
		s.live.follows = *watching
		_, err := a.load(command, s, args)
		switch {
		case err != nil:
			return err
		case *watching && !s.live.on:
			return errors.New("--watch needs --live, as a dump does not change")
		}
		var status *result.Status
		failed := false
		if *watching {
			status, failed, err = a.watch(command.Context(), s, options, *timeout)
		} else {
			status, err = s.status(command.Context(), options)
		}
		if err != nil {
			return err
		}
		failed = failed || slices.ContainsFunc(status.Items, func(item result.InFlight) bool { return item.State == result.StateStuck })
		return finish(a, s, status, status.Header, failed, text.Status, report.Forecasts{Status: status})
	}
	return command
}

// status widens the reading of a cluster once a node is in question, as any namespace's pods and budgets can hold it.
func (s *commonFlags) status(ctx context.Context, options rollcast.StatusOptions) (*result.Status, error) {
	status, err := s.repository.Status(ctx, options)
	if err != nil || !s.live.on || s.live.scope.Everywhere ||
		!slices.ContainsFunc(status.Items, func(item result.InFlight) bool { return item.Kind == "Node" }) {
		return status, err
	}
	s.live.scope.Everywhere = true
	return s.statusNow(ctx, options)
}

func (s *commonFlags) statusNow(ctx context.Context, options rollcast.StatusOptions) (*result.Status, error) {
	if err := s.readCluster(ctx); err != nil {
		return nil, err
	}
	return s.status(ctx, options)
}
