package manifest

// AlwaysAllow is the policy that lets pods that are not ready be evicted at any time.
const AlwaysAllow = "AlwaysAllow"

// Budget is a PodDisruptionBudget.
type Budget struct {
	Object
	// Spec is the place of the spec.
	Spec                         Place
	Selector                     Selector
	MinAvailable, MaxUnavailable Field[Count]
	UnhealthyPolicy              Field[string]
}

// Limit is the field that the disruption controller reads. It is not Written if there is neither.
func (b *Budget) Limit() Field[Count] {
	if b.MaxUnavailable.Written {
		return b.MaxUnavailable
	}
	return b.MinAvailable
}

func (d decoder) budget(c cursor) *Budget {
	spec := c.get("spec")
	b := &Budget{Object: *d.object, Spec: spec.place()}
	d.object = &b.Object
	b.Selector = d.selector(spec.get("selector"))
	if b.Selector.SelectsAll() && b.APIVersion.Value == "policy/v1beta1" {
		b.Selector = Selector{Place: b.Selector.Place} // {} changed its meaning in policy/v1
	}
	b.MinAvailable, b.MaxUnavailable = d.count(spec.get("minAvailable"), Count{}), d.count(spec.get("maxUnavailable"), Count{})
	b.UnhealthyPolicy = Field[string]{"IfHealthyBudget", b.Spec.Child("unhealthyPodEvictionPolicy")}
	if policy := spec.get("unhealthyPodEvictionPolicy"); d.gated(policy, d.version.HasUnhealthyPolicy(), "IfHealthyBudget applies") {
		b.UnhealthyPolicy = policy.textOr(b.UnhealthyPolicy.Value)
	}

	if (b.MinAvailable.Unknown || b.MaxUnavailable.Unknown) && !b.Limit().Written {
		// The stand-in blocks nothing.
		b.MaxUnavailable.Value = Count{Number: 1}
		b.MaxUnavailable.Written = true
		b.MaxUnavailable.Unknown = true
	}

	b.validCount(b.MinAvailable, true)
	b.validCount(b.MaxUnavailable, true)
	b.oneOf(b.UnhealthyPolicy, AlwaysAllow, "IfHealthyBudget")
	if b.MinAvailable.Written && b.MaxUnavailable.Written {
		b.reject(b.MinAvailable.Place, "keep one; maxUnavailable stays right when the replica count changes",
			"a budget cannot have both minAvailable and maxUnavailable").with(b.MaxUnavailable.Place)
	}
	return b
}
