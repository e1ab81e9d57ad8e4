package result

import "time"

// Status is what is rolling or draining at one moment.
type Status struct {
	Header
	// At is that moment: the server's time, or a dump's newest timestamp.
	At time.Time `json:"at"`
	// Workloads and Nodes count those that were looked at.
	Workloads int `json:"workloads"`
	Nodes     int `json:"nodes"`
	// Items come stuck ones first. There are none when nothing is in flight.
	Items []InFlight `json:"items"`
	// PartlySeen names the nodes being drained whose pods may not all be in the input, as in a dump of one namespace.
	PartlySeen []string `json:"partlySeen,omitempty"`
}

// State says whether something in flight will finish by itself.
type State string

// The values of State.
const (
	StateProgressing State = "progressing"
	StateStuck       State = "stuck"
)

// InFlight is an unfinished rollout, or a Node that still holds pods and is cordoned or being removed by an autoscaler.
type InFlight struct {
	Object
	Position
	State State `json:"state"`
	// Cause is an id, which docs/status.md lists; nil unless it is stuck.
	Cause *string `json:"cause"`
	// PodCause is what is wrong with the pod that a StatefulSet or a budget waits for.
	PodCause string `json:"podCause,omitempty"`
	// Reason is one sentence, and Evidence the facts behind it.
	Reason   string   `json:"reason"`
	Evidence []string `json:"evidence"`
	Remedy   string   `json:"remedy,omitempty"`
	// Provisional is set when it is stuck on evidence so fresh, or so indirect, that it may yet recover.
	Provisional bool `json:"provisional"`
	// SecondsLeft is nil when it is stuck.
	SecondsLeft *Window `json:"secondsLeft"`

	// Replicas, Updated and Available are a workload's counts. For a Node, Replicas counts the pods that must still leave.
	Replicas  int `json:"replicas"`
	Updated   int `json:"updated"`
	Available int `json:"available"`
	// Idle is set for a Node that no drain seems to be working on. SecondsLeft is then what one would take.
	Idle bool `json:"idle,omitempty"`
	// Deadline is nil for what has no progress deadline, or has it switched off for now.
	Deadline *Deadline `json:"deadline"`
	Measured *Measured `json:"measured,omitempty"`
}

// Deadline is when Kubernetes reports a Deployment as failed.
type Deadline struct {
	// FiresAfter counts from now, if nothing progresses meanwhile. It is 0 once it has fired.
	FiresAfter float64 `json:"firesAfter"`
	// Expected is set when it has fired, or is forecast to before the rollout ends.
	Expected bool `json:"expected"`
}
