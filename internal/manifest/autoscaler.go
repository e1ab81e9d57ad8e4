package manifest

import "fmt"

// Autoscaler is a HorizontalPodAutoscaler or a KEDA ScaledObject.
type Autoscaler struct {
	Object
	TargetKind string
	Target     Field[string]
	Min, Max   Field[int]
}

func (d decoder) autoscaler(c cursor) *Autoscaler {
	spec := c.get("spec")
	target := spec.get("scaleTargetRef")
	a := &Autoscaler{Object: *d.object, TargetKind: target.get("kind").textOr(Deployment).Value, Target: target.get("name").textOr("")}
	if a.Kind == "ScaledObject" {
		const kedaDefaultMax = 100
		a.Min, a.Max = spec.get("minReplicaCount").intOr(0), spec.get("maxReplicaCount").intOr(kedaDefaultMax)
		return a
	}
	a.Min, a.Max = spec.get("minReplicas").intOr(1), spec.get("maxReplicas").intOr(0)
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
