package manifest

import (
	"github.com/rollcast/rollcast/internal/document"
)

// ScaledObject is the kind of KEDA's autoscaler.
const ScaledObject = "ScaledObject"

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
	if a.Kind == ScaledObject {
		const kedaDefaultMax = 100
		a.Min = spec.Get("minReplicaCount").IntOr(0)
		a.Max = spec.Get("maxReplicaCount").IntOr(kedaDefaultMax)
		return a
	}
	a.Min = spec.Get("minReplicas").IntOr(1)
	a.Max = spec.Get("maxReplicas").IntOr(0)
	return a
}
