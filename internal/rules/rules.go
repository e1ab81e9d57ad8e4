// Package rules finds the causes of slow or failed rollouts, restart loops, dropped requests and
// stalled drains. Each rule has a file of its own, with its doc.
package rules

import (
	"slices"

	"github.com/rollcast/rollcast/result"
)

// Rule is one cause, and how to find it.
type Rule struct {
	ID       string
	Severity result.Severity
	Doc      Doc
	check    func(*pass)
}

// Doc explains a rule, in plain text.
type Doc struct {
	Summary string
	// Symptoms quote what people see, and so search for.
	Symptoms               []string
	Why, Fires, Quiet, Fix string
	// Example is YAML that shows the fix.
	Example string
}

// All lists the rules in the order they run: one that stays quiet after another comes later.
func All() []*Rule {
	return []*Rule{
		&invalidField, &unknownField, &fieldIgnored, &immutableField, &updateRefused, &hookWaitsForRelease, &releaseFails,
		&livenessKillsStartup, &livenessTooTight, &probeReactsLate, &startupAllowanceOversized, &probePortUndeclared, &probeLacksTLS, &readinessMissing,
		&sigtermIgnored, &prestopMissing, &prestopTooShort, &prestopStopsEarly, &prestopBinaryMissing, &prestopExceedsGrace, &shutdownExceedsGrace, &sidecarExitsFirst,
		&balancerRegistersLate, &rolloutDowntime, &rolloutReducesCapacity, &volumeBlocksRollout, &placementBlocksSurge, &podSecurityRefuses, &quotaNeedsRequests, &quotaBlocksSurge,
		&deadlineTooShort, &rolloutHeld, &rolloutSlow, &replicasFightsAutoscaler, &autoscalerTargetsNothing,
		&statefulSetStartDeadlock, &leaderBlocksRollout, &spreadCountsOldPods, &rolloutFails,
		&pdbBlocksDrain, &pdbOverlap, &pdbSelectsNothing, &selectorTooBroad, &pdbMissing, &pdbUnneeded, &pdbKeepsUnhealthy,
		&drainExceedsTimeout, &volumePinsPod, &singlePodEvicted, &jobDiesOnEviction,
	}
}

// IDs lists the rules' ids.
func IDs() []string {
	var ids []string
	for _, rule := range All() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// Find returns the rule with an id, or nil.
func Find(id string) *Rule {
	all := All()
	if i := slices.IndexFunc(all, func(rule *Rule) bool { return rule.ID == id }); i >= 0 {
		return all[i]
	}
	return nil
}
