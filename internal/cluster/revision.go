package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
)

// RevisionOf names the template that one of the workload's Pods or ReplicaSets was made from.
func (w *Workload) RevisionOf(o *manifest.Workload) string {
	return o.Labels[w.Descriptor().RevisionLabel]
}

// LatestRevision names the workload's own template. It is empty while nothing has been made from that.
func (w *Workload) LatestRevision() string {
	switch status := w.Rollout; {
	case status == nil:
		return ""
	case w.RolledBy(manifest.DeploymentController) && len(w.Sets) > 0:
		if i := slices.IndexFunc(w.Sets, func(rs *manifest.Workload) bool { return rs.Template.Fingerprint == w.Template.Fingerprint }); i >= 0 {
			return w.RevisionOf(w.Sets[i])
		}
		if status.Updated == 0 {
			return ""
		}
	case status.Argo != nil && status.Unobserved:
		return ""
	case status.Argo != nil:
		return status.UpdateRevision
	case w.RolledBy(manifest.StatefulSetController) && !status.Unobserved:
		return status.UpdateRevision
	}
	if w.Rollout.Unobserved || w.Rollout.Updated == 0 || len(w.Pods) == 0 {
		return ""
	}
	generation := w.Annotations.Get("deprecated.daemonset.template.generation").Value
	if i := slices.IndexFunc(w.Pods, func(p *Pod) bool { return generation != "" && p.Labels["pod-template-generation"] == generation }); i >= 0 {
		return w.RevisionOf(w.Pods[i].Workload)
	}
	// After an undo the newest pod is not of the latest template, which the count of updated ones gives away.
	active := w.ActivePods()
	counts := map[string]int{}
	for _, p := range active {
		counts[w.RevisionOf(p.Workload)]++
	}
	likely := slices.DeleteFunc(active, func(p *Pod) bool { return counts[w.RevisionOf(p.Workload)] != w.Rollout.Updated })
	if len(likely) == 0 {
		likely = w.Pods
	}
	return w.RevisionOf(slices.MaxFunc(likely, byCreation).Workload)
}

// PodsUnseen reports whether the workload's status counts Pods that the input lacks.
func (w *Workload) PodsUnseen() bool {
	return len(w.Pods) == 0 && w.Rollout != nil && w.Rollout.Pods > 0
}

func byCreation(a, b *Pod) int {
	return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.Name, b.Name))
}

func (c *Cluster) joinSets() {
	for _, rs := range c.Set.Workloads {
		if rs.Descriptor().HoldsRevision && rs.Owner != nil {
			for _, w := range c.named(&rs.Object, rs.Owner.Kind, rs.Owner.Name) {
				w.Sets = append(w.Sets, rs)
			}
		}
	}
	for _, w := range c.Workloads {
		slices.SortStableFunc(w.Sets, func(a, b *manifest.Workload) int { return a.Created.Compare(b.Created) })
	}
}

// OrdinalOf reads a StatefulSet pod's position from its name. It is -1 if the name has none.
func (w *Workload) OrdinalOf(name string) int {
	ordinal, err := strconv.Atoi(strings.TrimPrefix(name, w.Name+"-"))
	if err != nil || ordinal < w.FirstOrdinal.Value {
		return -1
	}
	return ordinal - w.FirstOrdinal.Value
}
