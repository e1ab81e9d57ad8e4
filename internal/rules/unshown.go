package rules

import "slices"

// A finding that points at an unshown field is dropped, as one at a placeholder is.
// These rules rest on the absence of a field that they do not point at.
var restsOnAbsenceOf = map[string][]string{
	"readiness-missing":       {"readinessProbe"},
	"prestop-missing":         {"lifecycle"},
	"sidecar-exits-first":     {"lifecycle"},
	"shutdown-exceeds-grace":  {"terminationGracePeriodSeconds"},
	"balancer-registers-late": {"readinessGates"},
	"pod-security-refuses":    {"securityContext"},
	"quota-needs-requests":    {"resources"},
	"rollout-slow":            {"readinessProbe"},
	"pdb-missing":             {"labels"},
	"pdb-keeps-unhealthy":     {"unhealthyPodEvictionPolicy"},
	"job-dies-on-eviction":    {"podFailurePolicy"},
}

func (f *finding) restsOnUnshown() bool {
	return slices.ContainsFunc(restsOnAbsenceOf[f.Rule], f.about[0].Hides)
}
