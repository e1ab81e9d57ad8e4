package forecast

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// versionAssumptions say where the release that is forecast may not be the cluster's.
func (f *Forecaster) versionAssumptions() []string {
	v := f.cluster.Options.Version
	modelled := fmt.Sprintf("the releases that are modelled, 1.%d to 1.%d", manifest.OldestMinor, manifest.NewestMinor)
	switch {
	case v.Minor < manifest.OldestMinor:
		return []string{fmt.Sprintf("Kubernetes %s is older than %s. It is forecast as the nearest, %s, less the features that it is known to lack.", v, modelled, v.Nearest())}
	case v.Minor > manifest.NewestMinor:
		return []string{fmt.Sprintf("Kubernetes %s is newer than %s. It is forecast as the nearest, %s.", v, modelled, v.Nearest())}
	case slices.ContainsFunc(f.chosen, func(w *cluster.Workload) bool { return v.LeavesGateOpen(w.Workload) }):
		return []string{"Kubernetes 1.35 is taken as 1.35.4 or later, where a StatefulSet has no maxUnavailable. For an earlier patch, give it in --kube-version."}
	}
	return nil
}
