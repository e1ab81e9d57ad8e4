package rollcast

import (
	"context"

	"github.com/rollcast/rollcast/result"
)

// StatusOptions narrow Status. The zero value looks at every workload and node.
type StatusOptions struct {
	// Nodes limits it to these nodes.
	Nodes []string
}

// Status says whether each unfinished rollout, and each cordoned node that holds pods, is slow or stuck,
// and why. It needs a dump or Options.Cluster. With both files and a cluster, it is about the cluster's
// copies of the files' objects.
func (m *Manifests) Status(ctx context.Context, options StatusOptions) (*result.Status, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.loader.stored == nil {
		return m.forecaster.Status(ctx, options.Nodes)
	}
	stored, err := m.loader.beforeApplying(m.forecaster)
	if err != nil {
		return nil, err
	}
	return stored.StatusOfApplied(ctx, m.forecaster, options.Nodes)
}
