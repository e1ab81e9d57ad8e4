package manifest

import (
	"strconv"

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
	// Current is status.currentReplicas.
	Current document.Field[int]
	// MeasuresWithoutPods is set if it has a metric that can be read while no pod runs.
	MeasuresWithoutPods bool
	// PausedAt is Written if KEDA is told to hold the workload at a count. Min and Max are then that count.
	PausedAt document.Place
}

func (d decoder) autoscaler(c document.Cursor) *Autoscaler {
	spec := c.Get("spec")
	target := spec.Get("scaleTargetRef")
	a := &Autoscaler{Object: *d.object, TargetKind: target.Get("kind").TextOr(Deployment).Value, Target: target.Get("name").TextOr("")}
	if a.Kind == ScaledObject {
		const kedaDefaultMax = 100
		a.Min = spec.Get("minReplicaCount").IntOr(0)
		a.Max = spec.Get("maxReplicaCount").IntOr(kedaDefaultMax)
		a.pause()
		return a
	}
	a.Current = c.Get("status", "currentReplicas").IntOr(0)
	a.Min = spec.Get("minReplicas").IntOr(1)
	a.Max = spec.Get("maxReplicas").IntOr(0)
	// autoscaling/v1 keeps such metrics in an annotation.
	a.MeasuresWithoutPods = a.Annotations.Get("autoscaling.alpha.kubernetes.io/metrics").Written || spec.Get("metrics").IsPlaceholder()
	for metric := range spec.Get("metrics").Items() {
		typ := metric.Get("type")
		if typ.Text() == "Object" || typ.Text() == "External" || typ.IsPlaceholder() {
			a.MeasuresWithoutPods = true
		}
	}
	return a
}

// pause follows KEDA, which deletes its HorizontalPodAutoscaler and scales to the annotation's count, whatever the floor.
func (a *Autoscaler) pause() {
	paused := a.Annotations.Get("autoscaling.keda.sh/paused-replicas")
	count, err := strconv.ParseInt(paused.Value, 10, 32)
	if err != nil || count < 0 {
		return
	}
	a.PausedAt = paused.Place
	a.Min = document.Field[int]{Value: int(count), Place: paused.Place}
	a.Max = a.Min
}
