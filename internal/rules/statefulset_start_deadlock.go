package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var statefulSetStartDeadlock = Rule{
	ID: "statefulset-start-deadlock", Severity: result.Warning, check: checkStatefulSetStartDeadlock,
	Doc: Doc{
		Summary: "The first pod waits for peers that wait for it.",
		Symptoms: []string{
			"only pod -0 exists, at 0/1 Ready, and its log says \"no such host\" for pod -1",
		},
		Why: "OrderedReady creates a pod only when the one before is ready, and a headless Service gives a pod a DNS name " +
			"only when it is ready. If being ready needs a quorum, neither ever happens on a first install or after a " +
			"full outage.",
		Fires: "A StatefulSet with 2 or more replicas has a readiness or startup probe and names a later peer in its " +
			"command, args or env, and either starts pods in order or has a headless Service without " +
			"publishNotReadyAddresses.",
		Quiet: "Pods start in parallel and the Service publishes addresses that are not ready, or is not in the input.",
		Fix: "If the probe waits for peers, start the pods together and publish their addresses. Changing " +
			"podManagementPolicy means recreating the StatefulSet.",
		Example: `podManagementPolicy: Parallel   # on the StatefulSet
publishNotReadyAddresses: true  # on its headless Service`,
	},
}

func checkStatefulSetStartDeadlock(p *pass) {
	for _, w := range p.Cluster.Workloads {
		if !w.Descriptor().Ordinals || w.Count.Value < 2 {
			continue
		}
		probe := gatingProbe(w.Template)
		peer := laterPeer(w)
		hiding := slices.IndexFunc(w.Services, func(s *cluster.Service) bool {
			return s.Headless && s.Name == w.ServiceName && !s.PublishNotReady.Value
		})
		ordered := w.PodManagement.Value != manifest.Parallel
		if probe == nil || peer == nil || !ordered && hiding < 0 {
			continue
		}
		f := p.report(&w.Object, peer.Place, "%s cannot start from nothing if its probe waits for its peers", name(&w.Object)).
			label(peer.Place, "names a later pod").label(probe.At, "must pass first")
		var advice []string
		if ordered {
			setting(f, w.PodManagement)
			advice = append(advice, "podManagementPolicy: Parallel (the StatefulSet must be recreated)")
		}
		if hiding >= 0 {
			s := w.Services[hiding]
			f.label(s.PublishNotReady.Place, "gives a pod its DNS name only when it is ready")
			advice = append(advice, fmt.Sprintf("publishNotReadyAddresses: true on Service %q", s.Name))
		}
		f.help("set %s", strings.Join(advice, " and "))
	}
}

func gatingProbe(t *manifest.Template) *manifest.Probe {
	for _, c := range t.Containers {
		if probe := cmp.Or(c.Readiness, c.Startup); probe != nil {
			return probe
		}
	}
	return nil
}

func laterPeer(w *cluster.Workload) *document.Field[string] {
	for _, c := range w.Template.Containers {
		if setting := c.Shows(manifest.NamesLaterPod(w.Name)); setting != nil {
			return setting
		}
	}
	return nil
}
