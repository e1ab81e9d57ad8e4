package cluster

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// podSecurityRefusal models the PodSecurity admission plugin. It returns nil if the pod passes.
func (c *Cluster) podSecurityRefusal(w *Workload, t *manifest.Template) *Refusal {
	namespace := c.NamespaceOf(&w.Object)
	if namespace == nil {
		return nil
	}
	level := namespace.Labels["pod-security.kubernetes.io/enforce"]
	// Pods that pass where their template does not show a webhook that mends them.
	passes := func(p *Pod) bool { return p.Template.AllBreaches().At(level) == 0 }
	if t.AllBreaches().At(level) == 0 || slices.ContainsFunc(w.Pods, passes) && (w.Replaces == nil || w.Replaces.Template.AllBreaches().At(level) != 0) {
		return nil
	}
	refusal := &Refusal{Cause: BreaksPodSecurity, By: &namespace.Object, Resources: []string{level}, At: t.At}
	if i := slices.IndexFunc(t.Containers, func(c *manifest.Container) bool { return c.Breaches.At(level) != 0 }); i >= 0 {
		refusal.Container = t.Containers[i]
		refusal.At = refusal.Container.At
	}
	return refusal
}
