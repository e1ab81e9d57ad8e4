package admission

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/manifest"
)

func validAutoscaler(a *manifest.Autoscaler, version manifest.Version) {
	if a.Kind == manifest.ScaledObject {
		return // KEDA validates its own
	}
	a.RejectNegative(a.Min)
	if a.Min.Value == 0 && a.UID == "" {
		validScaleToZero(a, version)
	}
	switch {
	case !a.Max.Written:
		a.Reject(a.Max.Place, fmt.Sprintf("set it to %d or more", max(a.Min.Value, 1)), "maxReplicas is required")
	case a.Min.Value > a.Max.Value:
		a.Reject(a.Min.Place, fmt.Sprintf("raise maxReplicas to %d, or lower minReplicas", a.Min.Value),
			"minReplicas %d is above maxReplicas %d", a.Min.Value, a.Max.Value).With(a.Max.Place)
	}
}

func validScaleToZero(a *manifest.Autoscaler, version manifest.Version) {
	switch {
	case !version.Has(manifest.ScaleToZero):
		help := fmt.Sprintf("write 1, or scale to zero with KEDA; an autoscaler can from 1.%d", manifest.ScaleToZero.On)
		a.Reject(a.Min.Place, help, "Kubernetes %s does not accept a minReplicas of 0", version)
	case !a.MeasuresWithoutPods:
		a.Reject(a.Min.Place, "write 1, or add such a metric", "minReplicas can be 0 only with a metric of type Object or External")
	}
}
