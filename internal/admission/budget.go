package admission

import "github.com/rollcast/rollcast/internal/manifest"

func validBudget(b *manifest.Budget) {
	validCount(&b.Object, b.MinAvailable, true)
	validCount(&b.Object, b.MaxUnavailable, true)
	oneOf(&b.Object, b.UnhealthyPolicy, manifest.AlwaysAllow, "IfHealthyBudget")
	if b.MinAvailable.Written && b.MaxUnavailable.Written {
		b.Reject(b.MinAvailable.Place, "keep one; maxUnavailable stays right when the replica count changes",
			"a budget cannot have both minAvailable and maxUnavailable").With(b.MaxUnavailable.Place)
	}
}
