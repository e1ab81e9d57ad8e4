package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/live"
	"github.com/rollcast/rollcast/internal/snapshot"
	"github.com/rollcast/rollcast/result"
)

func (a *app) snapshotCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "snapshot",
		Short: "Write the cluster as a dump that is safe to share",
		Long: `Snapshot reads the kubeconfig's cluster, and prints just what forecasts need of it. Every command
takes that dump in place of --live.

It has no Secret or ConfigMap, no env value, command or argument, and of annotations and messages
only what forecasts read. It does have names, labels and images.`,
		Example: `  rollcast snapshot > cluster.yaml
  rollcast snapshot -n shop | gzip > shop.yaml.gz`,
		Args: cobra.NoArgs,
	}
	var l liveFlags
	command.Flags().SortFlags = false
	namespace := command.Flags().StringP("namespace", "n", "", "only this `NAMESPACE`, with the nodes (default: all)")
	addLive(command, &l)
	for _, alwaysOn := range []string{"live", "all-namespaces"} {
		cobra.CheckErr(command.Flags().MarkHidden(alwaysOn))
	}
	command.RunE = func(command *cobra.Command, _ []string) error {
		if l.allNamespaces {
			*namespace = ""
		}
		if err := a.openClient(&l); err != nil {
			return err
		}
		a.progress.set("reading")
		scope := live.Scope{Needs: live.Everything, Namespaces: []string{cmp.Or(*namespace, l.client.Namespace)}, Everywhere: *namespace == ""}
		cluster, err := l.client.Read(command.Context(), scope)
		if err != nil {
			return err
		}
		dump, err := snapshot.Of(cluster, *namespace)
		if err != nil {
			return fmt.Errorf("no snapshot was written, as it would not be whole: %w", err)
		}
		a.progress.stop()
		withheld := slices.DeleteFunc(slices.Clone(cluster.Omitted), func(o result.Omission) bool { return o.Cause == result.Absent })
		for _, sentence := range forecast.Omissions(withheld) {
			a.notify(sentence)
		}
		_, err = a.streams.Out.Write(dump)
		return err
	}
	return command
}
