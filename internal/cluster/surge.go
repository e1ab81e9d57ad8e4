package cluster

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// Whether a kind has a surge at all is its descriptor's Surges. This file says what stands in the way of one workload's.

// SelfAntiAffinity finds a required anti-affinity that keeps a new pod away from an old one, or returns nil.
func (w *Workload) SelfAntiAffinity() *manifest.PodTerm {
	for i, term := range w.Template.AntiAffinity {
		ownNamespace := len(term.Namespaces) == 0 || w.Namespace == "" || slices.Contains(term.Namespaces, w.Namespace)
		if ownNamespace && term.Selector.Matches(w.Template.Labels.Value) && !slices.Contains(term.MatchKeys, "pod-template-hash") {
			return &w.Template.AntiAffinity[i]
		}
	}
	return nil
}

// CannotSurge reports whether something stops, or may stop, an extra pod from running beside the others.
func (w *Workload) CannotSurge() bool {
	return len(w.SingleNodeClaims) > 0 || w.needsOwnNode() || w.FullQuota() != nil
}

// SurgeMayHangUnseen reports whether that is so for a reason that a simulation would not show: it has no volumes, and
// without Nodes it finds a place for every pod.
func (w *Workload) SurgeMayHangUnseen(hasNodes bool) bool {
	return len(w.SingleNodeClaims) > 0 || !hasNodes && !w.Descriptor().ReplacesInPlace() && w.needsOwnNode()
}

// needsOwnNode reports whether a new pod may not share a node with an old one.
func (w *Workload) needsOwnNode() bool {
	return len(w.Template.HostPorts()) > 0 || w.SelfAntiAffinity() != nil
}
