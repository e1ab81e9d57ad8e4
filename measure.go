package rollcast

import "github.com/rollcast/rollcast/result"

// Measure gives the start time of each Deployment, StatefulSet and DaemonSet as its Pods show it, whatever is
// declared. It needs a dump or Options.Cluster.
func (m *Manifests) Measure() (*result.Measure, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.forecaster.Measure()
}
