package manifest

import (
	"cmp"
	"strings"
	"time"
)

// Condition is an entry of status.conditions, or the like.
type Condition struct {
	True             bool
	Reason, Message  string
	Changed, Updated time.Time
}

// Gist is the message's first sentence. The scheduler's later ones are about claims and preemption.
func (c Condition) Gist() string {
	first, _, _ := strings.Cut(c.Message, ". ")
	return strings.TrimSuffix(cmp.Or(first, c.Reason), ".")
}

// condition is the zero value if there is none of that type.
func condition(status cursor, name string) Condition {
	for c := range status.get("conditions").items() {
		if c.get("type").text() == name {
			return Condition{
				True: c.get("status").text() == "True", Reason: c.get("reason").text(), Message: c.get("message").text(),
				Changed: c.get("lastTransitionTime").time(), Updated: c.get("lastUpdateTime").time(),
			}
		}
	}
	return Condition{}
}

// RolloutStatus is what a workload's controller last reported.
type RolloutStatus struct {
	// Unobserved is set when the spec has changed since then.
	Unobserved bool
	// Pods counts the active ones, and Updated those of them that have the latest template.
	Pods, Updated, Ready, Available int
	// Progressing is a Deployment's condition, and Refused its ReplicaFailure.
	Progressing, Refused Condition
	// UpdateRevision is a StatefulSet's.
	UpdateRevision string
}

// Settled reports whether a Deployment's last rollout was complete at Progressing.Updated. Its deadline is off from then.
func (s *RolloutStatus) Settled() bool { return s.Progressing.Reason == "NewReplicaSetAvailable" }

// decodeRolloutStatus returns nil for a manifest, even one with the empty status that generators write.
func decodeRolloutStatus(c cursor, o *Object) *RolloutStatus {
	status := c.get("status")
	observed := status.get("observedGeneration").intOr(0)
	if o.UID == "" && observed.Value == 0 {
		return nil
	}
	count := func(key, ofDaemonSet string) int {
		if o.Kind == DaemonSet {
			key = ofDaemonSet
		}
		return max(status.get(key).intOr(0).Value, 0)
	}
	return &RolloutStatus{
		Unobserved: c.get("metadata", "generation").intOr(0).Value > observed.Value,
		Pods:       count("replicas", "currentNumberScheduled"), Updated: count("updatedReplicas", "updatedNumberScheduled"),
		Ready: count("readyReplicas", "numberReady"), Available: count("availableReplicas", "numberAvailable"),
		Progressing: condition(status, "Progressing"), Refused: condition(status, "ReplicaFailure"),
		UpdateRevision: status.get("updateRevision").text(),
	}
}
