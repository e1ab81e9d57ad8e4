package manifest

import "github.com/rollcast/rollcast/internal/document"

// AlwaysAllow is the policy that lets pods that are not ready be evicted at any time.
const AlwaysAllow = "AlwaysAllow"

// Budget is a PodDisruptionBudget.
type Budget struct {
	Object
	// Spec is the place of the spec.
	Spec                         document.Place
	Selector                     Selector
	MinAvailable, MaxUnavailable document.Field[Count]
	UnhealthyPolicy              document.Field[string]
	// SyncFailed is set when its status says that the controller could not work it out.
	SyncFailed bool
}

// Limit is the field that the disruption controller reads. It is not Written if there is neither.
func (b *Budget) Limit() document.Field[Count] {
	if b.MaxUnavailable.Written {
		return b.MaxUnavailable
	}
	return b.MinAvailable
}

func (d decoder) budget(c document.Cursor) *Budget {
	spec := c.Get("spec")
	b := &Budget{Object: *d.object, Spec: spec.Place()}
	d.object = &b.Object
	b.Selector = d.selector(spec.Get("selector"))
	if b.Selector.SelectsAll() && b.APIVersion.Value == "policy/v1beta1" {
		b.Selector = Selector{Place: b.Selector.Place} // {} changed its meaning in policy/v1
	}
	b.SyncFailed = condition(c.Get("status"), "DisruptionAllowed").Reason == "SyncFailed"
	b.MinAvailable = d.count(spec.Get("minAvailable"), Count{})
	b.MaxUnavailable = d.count(spec.Get("maxUnavailable"), Count{})
	b.UnhealthyPolicy = document.Field[string]{Value: "IfHealthyBudget", Place: b.Spec.Child("unhealthyPodEvictionPolicy")}
	if policy := spec.Get("unhealthyPodEvictionPolicy"); d.gated(policy, UnhealthyPolicy) {
		b.UnhealthyPolicy = policy.TextOr(b.UnhealthyPolicy.Value)
	}

	if (b.MinAvailable.Unknown || b.MaxUnavailable.Unknown) && !b.Limit().Written {
		// The stand-in blocks nothing.
		b.MaxUnavailable.Value = Count{Number: 1}
		b.MaxUnavailable.Written = true
		b.MaxUnavailable.Unknown = true
	}
	return b
}
