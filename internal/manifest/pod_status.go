package manifest

import (
	"time"

	"github.com/rollcast/rollcast/internal/document"
)

// PodStatus is a Pod's state when it was dumped. Phase is empty in a manifest.
type PodStatus struct {
	// Reason and Message say why a Failed pod has.
	Phase, Reason, Message string
	// Gated is set when it has readiness gates.
	Ready, Terminating, Gated bool
	// Initialized is when its init containers had finished, or zero.
	Initialized time.Time
	// Placed is when it was given a node, and ReadyChanged when it last turned ready or not ready.
	Placed, ReadyChanged time.Time
	// Deleted is when it was told to stop, and Due when its grace period ends.
	Deleted, Due time.Time
	// Unplaced is the scheduler's last refusal, or nil.
	Unplaced   *Condition
	Containers []ContainerStatus
	Finalizers []string
	// Preempting is set while the scheduler removes other pods to make room for it.
	Preempting bool
}

// Finished reports whether the pod has run to its end.
func (s PodStatus) Finished() bool { return s.Phase == "Succeeded" || s.Phase == "Failed" }

// Container finds a container's status, or returns nil.
func (s PodStatus) Container(name string) *ContainerStatus {
	for i := range s.Containers {
		if s.Containers[i].Name == name {
			return &s.Containers[i]
		}
	}
	return nil
}

// ContainerStatus is what the kubelet reports of one container.
type ContainerStatus struct {
	Name     string
	Ready    bool
	Restarts int
	// Running is when its process started, and is zero if none runs.
	Running time.Time
	// Waiting is why none runs, or nil.
	Waiting *Condition
	// Exit is the end of its latest process to have ended, or nil, and Exits counts those that have.
	Exit  *Exit
	Exits int
}

// Exit is the end of one process.
type Exit struct {
	Code              int
	Reason, Message   string
	Started, Finished time.Time
}

// Age is how long the process lived, in seconds. One that could not be started is dated 1970.
func (e *Exit) Age() float64 {
	if e.Started.Unix() <= 0 {
		return 0
	}
	return max(e.Finished.Sub(e.Started).Seconds(), 0)
}

func decodePodStatus(pod document.Cursor) PodStatus {
	meta := pod.Get("metadata")
	status := pod.Get("status")
	s := PodStatus{Phase: status.Get("phase").Text(), Terminating: meta.Get("deletionTimestamp").Written()}
	s.Gated = pod.Get("spec", "readinessGates").Written()
	if s.Phase == "Failed" {
		s.Reason = status.Get("reason").Text()
		s.Message = status.Get("message").Text()
	}
	if initialized := condition(status, "Initialized"); initialized.True {
		s.Initialized = initialized.Changed
	}
	if s.Terminating {
		s.Deleted = deletedAt(meta)
		s.Due = meta.Get("deletionTimestamp").Time()
		s.Finalizers = meta.Get("finalizers").Texts()
	}
	s.Placed = status.Get("startTime").Time()
	s.Preempting = status.Get("nominatedNodeName").Text() != ""
	ready := condition(status, "Ready")
	containersReady := condition(status, "ContainersReady")
	scheduled := condition(status, "PodScheduled")
	s.Ready = ready.True
	s.ReadyChanged = ready.Changed
	// A node that is briefly out of touch resets Ready alone. Only a gate makes it the later one by right.
	if s.Ready && containersReady.True && !s.Gated {
		s.ReadyChanged = containersReady.Changed
	}
	if scheduled.True {
		s.Placed = scheduled.Changed
	} else if scheduled.Reason != "" {
		s.Unplaced = new(scheduled)
	}
	for _, list := range []string{"initContainerStatuses", "containerStatuses"} {
		for c := range status.Get(list).Items() {
			s.Containers = append(s.Containers, decodeContainerStatus(c))
		}
	}
	return s
}

// deletedAt undoes the grace period that deletionTimestamp includes.
func deletedAt(meta document.Cursor) time.Time {
	grace := max(meta.Get("deletionGracePeriodSeconds").IntOr(0).Value, 0)
	return time.Unix(meta.Get("deletionTimestamp").Time().Unix()-int64(grace), 0).UTC()
}

func decodeContainerStatus(c document.Cursor) ContainerStatus {
	state := c.Get("state")
	s := ContainerStatus{
		Name: c.Get("name").Text(), Ready: c.Get("ready").Flag().Value, Restarts: c.Get("restartCount").IntOr(0).Value,
		Running: state.Get("running", "startedAt").Time(),
	}
	if waiting := state.Get("waiting"); waiting.Written() {
		s.Waiting = &Condition{Reason: waiting.Get("reason").Text(), Message: waiting.Get("message").Text()}
	}
	exit := state.Get("terminated")
	if !exit.Written() {
		exit = c.Get("lastState", "terminated")
	}
	s.Exits = s.Restarts
	if exit.Written() {
		s.Exit = &Exit{
			Code: exit.Get("exitCode").IntOr(0).Value, Reason: exit.Get("reason").Text(), Message: exit.Get("message").Text(),
			Started: exit.Get("startedAt").Time(), Finished: exit.Get("finishedAt").Time(),
		}
		if s.Running.IsZero() {
			s.Exits++ // a restart is counted when the next process starts
		}
	}
	return s
}
