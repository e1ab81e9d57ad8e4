package forecast

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
)

const beyondTheModel = "Lost requests are first attempts, on new connections, at an even rate. " +
	"Retries hide them; kept connections, and more load than the remaining pods can carry, add to them."

// trafficAssumptions say what the count of lost requests cannot know, and what stands in for a path that was not measured.
func trafficAssumptions(workloads []*cluster.Workload) (assumptions []string) {
	add := func(text string) {
		if !slices.Contains(assumptions, text) {
			assumptions = append(assumptions, text)
		}
	}
	for _, w := range workloads {
		t := &w.Traffic
		if !w.CountsRequests() {
			continue
		}
		add(beyondTheModel)
		if t.Path.Assumed != "" {
			add("The path through " + t.Path.Through + " is not measured: " + t.Path.Assumed + ".")
		}
		if t.IsGated {
			add("A readiness gate makes each new pod wait for its load balancer. Rollout times leave that out.")
		}
		if t.Mesh.Name != "" && !t.Mesh.IsPlain {
			add("The " + t.Mesh.Name + " proxy is taken to be a native sidecar, which stops last.")
		}
	}
	return assumptions
}
