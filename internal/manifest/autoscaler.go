package manifest

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/document"
)

// Autoscaler is a HorizontalPodAutoscaler or a KEDA ScaledObject.
type Autoscaler struct {
	Object
	TargetKind string
	Target     document.Field[string]
	Min, Max   document.Field[int]
}

func (d decoder) autoscaler(c document.Cursor) *Autoscaler {
	spec := c.Get("spec")
	target := spec.Get("scaleTargetRef")
	a := &Autoscaler{Object: *d.object, TargetKind: target.Get("kind").TextOr(Deployment).Value, Target: target.Get("name").TextOr("")}
	if a.Kind == "ScaledObject" {
		const kedaDefaultMax = 100
		a.Min, a.Max = spec.Get("minReplicaCount").IntOr(0), spec.Get("maxReplicaCount").IntOr(kedaDefaultMax)
		return a
	}
	a.Min, a.Max = spec.Get("minReplicas").IntOr(1), spec.Get("maxReplicas").IntOr(0)
	a.notNegative(a.Min)
	switch {
	case !a.Max.Written:
		a.reject(a.Max.Place, fmt.Sprintf("set it to %d or more", max(a.Min.Value, 1)), "maxReplicas is required")
	case a.Min.Value > a.Max.Value:
		a.reject(a.Min.Place, fmt.Sprintf("raise maxReplicas to %d, or lower minReplicas", a.Min.Value),
			"minReplicas %d is above maxReplicas %d", a.Min.Value, a.Max.Value).with(a.Max.Place)
	}
	return a
}
