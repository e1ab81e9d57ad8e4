package manifest

import (
	"cmp"
	"strings"
	"time"

	"github.com/rollcast/rollcast/internal/document"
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
func condition(status document.Cursor, name string) Condition {
	for c := range status.Get("conditions").Items() {
		if c.Get("type").Text() == name {
			return Condition{
				True: c.Get("status").Text() == "True", Reason: c.Get("reason").Text(), Message: c.Get("message").Text(),
				Changed: c.Get("lastTransitionTime").Time(), Updated: c.Get("lastUpdateTime").Time(),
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
	// UpdateRevision and CurrentRevision are a StatefulSet's or an Argo Rollout's.
	UpdateRevision  string
	CurrentRevision string
	// Argo is nil for any other kind.
	Argo *ArgoStatus
}

// Settled reports whether a Deployment's last rollout was complete at Progressing.Updated. Its deadline is off from then.
func (s *RolloutStatus) Settled() bool { return s.Progressing.Reason == "NewReplicaSetAvailable" }

// decodeRolloutStatus returns nil for a manifest, even one with the empty status that generators write.
func decodeRolloutStatus(c document.Cursor, w *Workload) *RolloutStatus {
	status := c.Get("status")
	observed := status.Get("observedGeneration").IntOr(0)
	if w.UID == "" && observed.Value == 0 {
		return nil
	}
	count := func(key, ofDaemonSet string) int {
		if w.RolledBy(DaemonSetController) {
			key = ofDaemonSet
		}
		return max(status.Get(key).IntOr(0).Value, 0)
	}
	decoded := &RolloutStatus{
		Unobserved: c.Get("metadata", "generation").IntOr(0).Value > observed.Value,
		Pods:       count("replicas", "currentNumberScheduled"), Updated: count("updatedReplicas", "updatedNumberScheduled"),
		Ready: count("readyReplicas", "numberReady"), Available: count("availableReplicas", "numberAvailable"),
		Progressing: condition(status, "Progressing"), Refused: condition(status, "ReplicaFailure"),
		UpdateRevision:  status.Get("updateRevision").Text(),
		CurrentRevision: status.Get("currentRevision").Text(),
	}
	if w.Argo != nil {
		decoded.addArgo(c, w)
	}
	return decoded
}
