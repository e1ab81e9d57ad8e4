package engine

import "github.com/rollcast/rollcast/internal/kubelet"

// An Observer is told of each change to a workload's pods, after the counts are up to date.
// Timelines, least counts and waves are observers.
type Observer interface {
	PodChanged(pod *Pod, before PodState)
}

// A Recorder is told why things happen, as Kubernetes' Events tell it.
type Recorder interface {
	Record(Event)
}

// Reason is what an Event is about.
type Reason int

// Each comment names the fields of the Event that are set besides Pod.
const (
	PodCreated      Reason = iota // Why
	PodPending                    //
	PodAssigned                   // after it was Pending
	ContainerKilled               // Kill
	PodServing                    // Seconds since placement
	PodReady                      // Seconds since placement
	PodAvailable                  //
	PodDeleted                    // Why
	PodGone                       // Seconds since deletion
	PodRefused                    // Refusal, and no Pod
)

// Event is something that happens to a pod.
type Event struct {
	Reason Reason
	Pod    *Pod
	// Why is the controller's own account of its request. It is passed on, and never read.
	Why     string
	Seconds float64
	Kill    *kubelet.Kill
	Refusal *Refusal
}
