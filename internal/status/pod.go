package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/words"
)

const (
	// lateRemoval is how long past its grace period a pod may linger.
	lateRemoval = 60
	// lateSetup is how long a pod may wait for a volume or its network. Moving a disk takes a minute or two.
	lateSetup = 120
)

// member is one of a workload's pods, judged.
type member struct {
	*cluster.Pod
	sim.Moment
	latest  bool
	trouble *trouble
}

// members judges the pods that have not run to their end, oldest first.
func (j *Judge) members(w *cluster.Workload) []member {
	var members []member
	latest := w.LatestRevision()
	started := map[string]bool{}
	for _, p := range w.Pods {
		started[w.RevisionOf(p.Workload)] = started[w.RevisionOf(p.Workload)] || p.Status.Ready
	}
	for _, p := range w.Pods {
		if p.Status.Finished() && !p.Status.Terminating {
			continue
		}
		revision := w.RevisionOf(p.Workload)
		m := member{Pod: p, Moment: j.moment(w, p), latest: latest != "" && revision == latest}
		m.trouble = j.diagnose(w, m, started[revision])
		if m.trouble != nil && (m.Stage == sim.Preparing || m.Stage == sim.Starting) {
			m.Stage = sim.Stalled
		}
		members = append(members, m)
	}
	slices.SortStableFunc(members, func(a, b member) int { return a.Created.Compare(b.Created) })
	return members
}

func (j *Judge) moment(w *cluster.Workload, p *cluster.Pod) sim.Moment {
	status := p.Status
	switch running := runningSince(w, p); {
	case status.Terminating:
		return sim.Moment{Stage: sim.Terminating, For: j.since(status.Deleted)}
	case status.Ready:
		return sim.Moment{Stage: sim.Ready, For: j.since(status.ReadyChanged)}
	case !p.Template.NodeName.Written:
		return sim.Moment{Stage: sim.Unplaced, For: j.since(p.Created)}
	case !running.IsZero():
		return sim.Moment{Stage: sim.Starting, For: min(j.since(running), j.since(cmp.Or(status.ReadyChanged, running)))}
	case status.Phase == "Running":
		return sim.Moment{Stage: sim.Starting, For: j.since(status.ReadyChanged)}
	}
	return sim.Moment{Stage: sim.Preparing, For: j.since(cmp.Or(status.Placed, p.Created))}
}

// runningSince is when the main container's process started, or zero.
func runningSince(w *cluster.Workload, p *cluster.Pod) (at time.Time) {
	if main := cmp.Or(w.MainOf(p), p.App.Main); main != nil {
		if status := p.Status.Container(main.Name); status != nil {
			return status.Running
		}
	}
	return at
}

// diagnose returns nil for a pod that is well, or merely on its way.
func (j *Judge) diagnose(w *cluster.Workload, m member, othersStarted bool) *trouble {
	switch {
	case m.Stage == sim.Terminating:
		return j.lingering(m.Pod)
	case m.Stage == sim.Unplaced:
		return j.unplaced(m)
	case m.Available(w.MinReady.Value):
		return nil
	}
	for _, c := range m.Template.Containers {
		status := m.Status.Container(c.Name)
		if status == nil {
			continue
		}
		t := j.waiting(m, c, status.Waiting)
		if t == nil && status.Exit != nil {
			t = j.dying(lastExit{Exit: status.Exit, pod: m.Pod, container: c, status: status}, othersStarted)
		}
		if t != nil {
			return t
		}
	}
	if m.Stage == sim.Ready {
		return nil
	}
	return cmp.Or(j.failedSetup(m), j.overdue(w, m))
}

func (j *Judge) lingering(p *cluster.Pod) *trouble {
	if j.since(p.Status.Due) <= lateRemoval {
		return nil
	}
	t := troubled(stuckTerminating, "pod %s was deleted %s ago and has not gone", p.Name, words.Seconds(j.since(p.Status.Deleted))).
		because("Its grace period ended %s ago.", words.Seconds(j.since(p.Status.Due)))
	if finalizers := p.Status.Finalizers; len(finalizers) > 0 {
		return t.because("It has the %s %s.", words.Plural(len(finalizers), "finalizer", "finalizers"), words.List(finalizers, len(finalizers))).
			advise("Mend the controller that should remove the finalizer.")
	}
	return t.advise("Check node %s: only its kubelet can confirm that the pod has stopped.", p.Template.NodeName.Value)
}

func (j *Judge) unplaced(m member) *trouble {
	verdict := m.Status.Unplaced
	if verdict == nil {
		if m.For <= lateSetup {
			return nil
		}
		return troubled(unschedulable, "no scheduler has looked at pod %s in %s", m.Name, words.Seconds(m.For)).
			advise("Check its schedulerName, and that this scheduler runs.")
	}
	if verdict.Reason == "SchedulingGated" {
		return troubled(unschedulable, "pod %s is held by a scheduling gate", m.Name).because("It has waited %s, and no node will help.", words.Seconds(m.For)).
			advise("Look at the controller that is named in its spec.schedulingGates.").mayPass(m.For < 3*freshFor)
	}
	if j.nodeIsComing(m) != "" {
		return nil
	}
	return troubled(unschedulable, "pod %s cannot be placed: %s", m.Name, clip(verdict.Gist())).
		because("It has been Pending for %s, and nothing shows that a node is being added.", words.Seconds(m.For)).
		advise("Add a node that it fits on, or loosen what rules the others out. If only the extra pod lacks room, roll in place with maxSurge: 0.").
		mayPass(m.For < 3*freshFor) // an autoscaler takes a while to react
}

// nodeIsComing says what is making room for a Pending pod, or is empty.
func (j *Judge) nodeIsComing(m member) string {
	const longestWait = 15 * 60 // cluster-autoscaler gives a node up after this
	event := j.lastEvent(&m.Object, "", "TriggeredScaleUp", "Nominated", "NotTriggerScaleUp", "FailedScaleUp")
	switch {
	case m.For > longestWait:
	case m.Status.Preempting:
		return "other pods are being preempted"
	case event != nil && (event.Reason == "TriggeredScaleUp" || event.Reason == "Nominated"):
		return "a node is being added"
	}
	return ""
}

// waiting finds the faults that the kubelet names itself.
func (j *Judge) waiting(m member, c *manifest.Container, wait *manifest.Condition) *trouble {
	if wait == nil {
		return nil
	}
	var t *trouble
	switch wait.Reason {
	case "ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "RegistryUnavailable", "ImageInspectError", "SignatureValidationFailed":
		t = troubled(imagePull, "image %s cannot be pulled", c.Image.Value).advise("Check the image's name and tag, and the pull secret.")
	case "CreateContainerConfigError", "CreateContainerError":
		t = troubled(cannotStart, "container %q of pod %s cannot be created", c.Name, m.Name).advise("Mend what the message names; the kubelet keeps trying.")
	default:
		return nil
	}
	t.because("Pod %s is in %s", m.Name, strings.TrimSuffix(fmt.Sprintf("%s: %s", wait.Reason, clip(wait.Message)), ": ")).mayPass(min(m.For, j.since(cmp.Or(m.Status.Initialized, m.Created))) < freshFor)
	// A back-off's own message may leave the error out.
	if e := latest(j.eventsOf(&m.Object), func(e *manifest.Event) bool { return strings.HasPrefix(e.Message, "Failed to pull") }); !strings.Contains(wait.Message, "failed") {
		j.cite(t, e)
	}
	return t
}

func (j *Judge) failedSetup(m member) *trouble {
	event := j.lastEvent(&m.Object, "", "FailedMount", "FailedAttachVolume", "FailedMapVolume", "FailedCreatePodSandBox")
	if m.Stage != sim.Preparing || event == nil || j.lastEvent(&m.Object, "", "Pulling", "Pulled") != nil ||
		m.For <= lateSetup && !strings.HasSuffix(event.Message, "not found") {
		return nil
	}
	what := "its volumes"
	if event.Reason == "FailedCreatePodSandBox" {
		what = "its sandbox"
	}
	return j.cite(troubled(cannotStart, "pod %s has waited %s for %s", m.Name, words.Seconds(m.For), what), event).
		advise("Mend what the event names; the kubelet keeps trying.").mayPass(m.For < freshFor)
}

// Stage says how far one of a workload's Pods has come.
func (j *Judge) Stage(w *cluster.Workload, p *cluster.Pod) sim.Moment {
	if _, known := j.stages[p]; !known {
		for _, m := range j.members(w) {
			j.stages[m.Pod] = m.Moment
		}
	}
	return j.stages[p]
}
