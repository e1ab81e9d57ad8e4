package whatif

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// planRollout works out the spec that the API server stores once the workload is sent.
func (p *planner) planRollout(c *Change) {
	written := p.written[c.Object.Ref()]
	c.Spec = Scenario{Spec: SpecOf(c.Workload)}.Promoted().Spec
	c.Running = p.running[c.Object.Ref()]
	if c.Running == nil {
		c.Spec.Replicas = c.Workload.Running
		return
	}
	c.PodsBefore = podsOf(c.Running)
	if !c.Workload.Scales() { // a DaemonSet has the same nodes before and after
		c.PodsBefore = c.Workload.Running
	}
	c.IsRecreated = c.IsHook // the earlier copy of a hook is deleted first
	c.HasNewTemplate = p.Restarts[c.Object.Ref()] || p.templateDiffers(written, c.Running.Workload)
	c.Spec.Replicas = p.replicasAfter(c, written)
	c.ResetsAutoscaler = c.Workload.Autoscaler != nil && c.Running.Autoscaler != nil && c.Spec.Replicas != c.PodsBefore
	// A pause that was set by hand stays, but one that the old manifest had goes with it.
	if c.Spec.Paused.Value != written.Paused.Value && c.Running.UID == "" {
		c.Spec.Workload = c.Spec.Clone()
		c.Spec.Paused = written.Paused
	}
}

// podsOf takes an autoscaler's own count, if its manifest came with one.
func podsOf(w *cluster.Workload) int {
	if a := w.Autoscaler; a != nil && a.Current.Value > 0 && w.UID == "" && w.CountFrom == cluster.FromAutoscaler {
		return a.Current.Value
	}
	return w.Running
}

func (p *planner) templateDiffers(written, stored *manifest.Workload) bool {
	if p.Old.Snapshot == nil {
		return !written.Template.LeavesAsItIs(stored)
	}
	// A snapshot keeps too little of a template to compare the rest.
	sameImage := func(a, b *manifest.Container) bool { return a.Image.Value == b.Image.Value }
	return !slices.EqualFunc(written.Template.Containers, stored.Template.Containers, sameImage)
}

// replicasAfter follows a three-way merge on the client, and field ownership on the server.
func (p *planner) replicasAfter(c *Change, written *manifest.Workload) int {
	const byDefault = 1
	w := c.Workload
	// What a cluster stores does not show whether the last manifest had a count.
	wasWritten := c.Running.Replicas.Written && c.Running.UID == ""
	switch {
	case !w.Scales() || w.CountFrom == cluster.FromFlag || w.CountFrom == cluster.FromPlaceholder:
		return w.Running
	case p.manner.KeepsReplicas(c.Object) || written.Replicas.Unknown:
		return c.PodsBefore
	case written.Replicas.Written:
		return max(written.Replicas.Value, 0)
	case !wasWritten || p.manner.OnServer(c.Object) && autoscalerOwnsReplicas(c, written):
		return c.PodsBefore
	default:
		return byDefault
	}
}

// autoscalerOwnsReplicas reports whether it has moved the count, which makes it that field's manager.
func autoscalerOwnsReplicas(c *Change, written *manifest.Workload) bool {
	switch {
	case c.Running.Autoscaler == nil:
		return false
	case c.Running.UID != "":
		return c.PodsBefore != written.Replicas.Value
	default:
		return c.PodsBefore != c.Running.Replicas.Value
	}
}
