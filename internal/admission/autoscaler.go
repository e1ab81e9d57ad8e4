package admission

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/manifest"
)

func validAutoscaler(a *manifest.Autoscaler) {
	if a.Kind == manifest.ScaledObject {
		return // KEDA validates its own
	}
	a.RejectNegative(a.Min)
	switch {
	case !a.Max.Written:
		a.Reject(a.Max.Place, fmt.Sprintf("set it to %d or more", max(a.Min.Value, 1)), "maxReplicas is required")
	case a.Min.Value > a.Max.Value:
		a.Reject(a.Min.Place, fmt.Sprintf("raise maxReplicas to %d, or lower minReplicas", a.Min.Value),
			"minReplicas %d is above maxReplicas %d", a.Min.Value, a.Max.Value).With(a.Max.Place)
	}
}
