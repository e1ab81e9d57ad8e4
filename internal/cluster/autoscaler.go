package cluster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
)

func (c *Cluster) joinAutoscalers() {
	for _, a := range c.Set.Autoscalers {
		for _, w := range c.named(&a.Object, a.TargetKind, a.Target.Value) {
			if w.Scales() {
				w.addAutoscaler(a)
			}
		}
	}
}

// addAutoscaler keeps the one with the lowest floor, where most goes wrong, so that their order decides nothing.
func (w *Workload) addAutoscaler(a *manifest.Autoscaler) {
	known := w.Autoscaler
	switch {
	case known == nil || known.Owner != nil && a.Owner == nil: // KEDA makes an HPA of its own, which a dump holds beside the ScaledObject
		w.Autoscaler = a
	case a.Owner != nil && known.Owner == nil:
	case cmp.Or(a.Min.Value-known.Min.Value, a.Max.Value-known.Max.Value, cmp.Compare(a.Name, known.Name)) < 0:
		w.Autoscaler = a
		w.OtherAutoscalers = append(w.OtherAutoscalers, known)
	default:
		w.OtherAutoscalers = append(w.OtherAutoscalers, a)
	}
}

// MeantBy finds the workload that an autoscaler just misses. It returns nil if the target exists, or may.
func (c *Cluster) MeantBy(a *manifest.Autoscaler) *Workload {
	target := a.Target.Value
	isKnownKind := slices.Contains([]string{manifest.Deployment, manifest.StatefulSet}, a.TargetKind)
	if !isKnownKind || target == "" || a.Owner != nil || a.HoldsPlaceholder(a.Target.Path) || c.MayHaveUnseenPods(a.Namespace) {
		return nil
	}
	if len(c.byName.get(a.Namespace, a.TargetKind+"/"+target)) > 0 {
		return nil
	}
	extends := func(long, short string) bool {
		return strings.HasPrefix(long, short+"-") || strings.HasSuffix(long, "-"+short)
	}
	var meant *Workload
	for _, w := range c.Workloads {
		isNear := w.Name == target || extends(w.Name, target) || extends(target, w.Name)
		if !isNear || !w.Scales() || w.Autoscaler != nil || !SameNamespace(w.Namespace, a.Namespace) || !c.joins(&a.Object, &w.Object) {
			continue
		}
		if meant == nil || len(w.Name) < len(meant.Name) || len(w.Name) == len(meant.Name) && w.Name < meant.Name {
			meant = w
		}
	}
	return meant
}
