package status

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// rollout is a workload that `kubectl rollout status` would wait for.
type rollout struct {
	judge *Judge
	*cluster.Workload
	wanted  int
	members []member
}

// Rollout judges a workload, and returns nil if it is at rest. The App is its pod with the times that the forecast took.
func (j *Judge) Rollout(ctx context.Context, w *cluster.Workload) (*result.InFlight, cluster.App, error) {
	r := rollout{judge: j, Workload: w, wanted: max(w.Replicas.Value, 0)}
	if w.Descriptor().OnEachNode {
		r.wanted = max(w.Scheduled.Value, 0)
	}
	if !r.unfinished() {
		return nil, w.App, nil
	}
	r.members = j.members(w)
	item := itemFor(&w.Object)
	item.Replicas = r.wanted
	item.Updated = r.status().Updated
	item.Available = r.status().Available
	item.Deadline = r.deadline()
	t := r.held()
	app := w.App
	if t == nil {
		t = r.brokenPod()
	}
	if t == nil {
		present := r.present()
		var err error
		t, err = r.forecast(ctx, present, item)
		if err != nil {
			return nil, app, err
		}
		app = present.Spec.App
	}
	if t != nil {
		t.mayPass(r.status().Unobserved).report(item)
		if item.Deadline != nil {
			item.Deadline.Expected = true
		}
	}
	return item, app, nil
}

func (r rollout) status() *manifest.RolloutStatus { return r.Rollout }

// outdated counts the pods that are still to get the latest template.
func (r rollout) outdated() int {
	return max(r.wanted-max(r.Partition.Value, 0)-r.status().Updated, 0)
}

// unfinished is the test of `kubectl rollout status`.
func (r rollout) unfinished() bool {
	status := r.status()
	switch {
	case status.Unobserved || r.outdated() > 0:
		return true
	case status.Argo != nil && status.Argo.Phase != "":
		return status.Argo.Phase != "Healthy"
	case r.RolledBy(manifest.StatefulSetController):
		return status.Ready < r.wanted || status.Pods > r.wanted
	case r.RolledBy(manifest.DaemonSetController):
		return status.Available < r.wanted
	}
	return status.Pods > status.Updated || status.Available < status.Updated
}

func (r rollout) deadline() *result.Deadline {
	const switchedOff = 1<<31 - 1
	progressing := r.status().Progressing
	seconds := r.Deadline.Value
	switch {
	case !r.Descriptor().HasDeadline || r.Paused.Value || seconds == switchedOff:
		return nil
	case r.Argo != nil && (r.status().Argo.Aborted || r.status().Argo.PauseReason != "" || r.status().Argo.Invalid.True):
		return nil
	case r.status().Unobserved || progressing.Updated.IsZero():
		return &result.Deadline{FiresAfter: float64(seconds)}
	case r.status().Settled():
		return nil
	case progressing.Reason == "ProgressDeadlineExceeded":
		return &result.Deadline{Expected: true}
	}
	return &result.Deadline{FiresAfter: max(float64(seconds)-r.judge.since(progressing.Updated), 1)}
}

// held finds a setting that keeps the controller from acting.
func (r rollout) held() *trouble {
	if r.Argo != nil {
		return r.heldByArgo()
	}
	old := max(r.status().Pods-r.status().Updated, 0)
	keep := fmt.Sprintf("%s %s the old template", words.Count(old, "pod"), words.Plural(old, "keeps", "keep"))
	switch {
	case r.Paused.Value && r.status().Pods == 0 && len(r.Sets) == 0:
		keep = "has no pod yet"
		fallthrough
	case r.Paused.Value && old > 0: // a pause does not stop scaling
		return troubled(paused, "it is paused, and %s", keep).because("spec.paused is true, which also stops the progress deadline.").
			advise("Run %s.", kubectl(&r.Object, "rollout resume deploy/%s", r.Name))
	case old == 0 || r.Strategy.Value != manifest.OnDelete:
		return nil
	}
	cause := paused
	if r.RolledBy(manifest.StatefulSetController) {
		cause = statefulSetWaits
	}
	// Someone may be deleting them one by one.
	return troubled(cause, "its update strategy is OnDelete, and %s", keep).mayPass(r.moving()).
		advise("Delete each old pod when it suits, or use RollingUpdate.")
}

// moving reports whether some pod is on its way in or out, which lets the controller take another step.
func (r rollout) moving() bool {
	return slices.ContainsFunc(r.members, func(m member) bool {
		return m.trouble == nil && m.Stage != sim.Unplaced && !m.Available(r.MinReady.Value)
	})
}

// brokenPod finds a pod that the rollout cannot finish with. A Pending one is left to the forecast, as others may make room.
func (r rollout) brokenPod() *trouble {
	broken := slices.DeleteFunc(slices.Clone(r.members), func(m member) bool { return m.trouble == nil || m.Stage == sim.Unplaced || !r.waitsFor(m) })
	if len(broken) == 0 {
		return r.failingPods()
	}
	return r.blame(broken)
}

// failingPods finds new pods that the kubelet keeps evicting or turning away. Each is replaced, so none looks broken.
func (r rollout) failingPods() *trouble {
	if slices.ContainsFunc(r.members, func(m member) bool { return m.latest && m.Stage == sim.Ready }) {
		return nil
	}
	const recent = 3600 // failed pods are kept for long
	latest := r.LatestRevision()
	failed := slices.DeleteFunc(slices.Clone(r.Pods), func(p *cluster.Pod) bool {
		return p.Status.Reason == "" || r.RevisionOf(p.Workload) != latest || r.judge.since(p.Created) > recent
	})
	if len(failed) < 2 {
		return nil
	}
	last := slices.MaxFunc(failed, func(a, b *cluster.Pod) int { return a.Created.Compare(b.Created) })
	return troubled(crashing, "its new pods keep failing with %s", last.Status.Reason).mayPass(len(failed) == 2).
		because("%d have failed, last %s: %s", len(failed), last.Name, clip(last.Status.Message)).advise("Mend what the message names, in the pod's requests and limits or on the node.")
}

// waitsFor: a broken pod of an old template is simply replaced, except by an ordered StatefulSet.
func (r rollout) waitsFor(m member) bool {
	if m.Stage == sim.Terminating {
		return r.Descriptor().ReplacesInPlace() || r.Strategy.Value == manifest.Recreate
	}
	return r.wanted > 0 && (m.latest || r.RolledBy(manifest.StatefulSetController) && (r.PodManagement.Value != manifest.Parallel || r.outdated() == 0))
}

// blame words the surest of some pods' troubles as the rollout's.
func (r rollout) blame(broken []member) *trouble {
	m := broken[max(slices.IndexFunc(broken, func(m member) bool { return !m.trouble.provisional }), 0)]
	t := *m.trouble
	if others := slices.DeleteFunc(slices.Clone(broken), func(o member) bool { return o.Pod == m.Pod || o.trouble.cause != t.cause }); len(others) > 0 {
		t.because("The same goes for %s.", words.Count(len(others), "more pod"))
	}
	waitsFor := func(what string) {
		t.podCause = t.cause
		t.cause = statefulSetWaits
		t.reason = what + ": " + t.reason
	}
	switch behind := r.outdated(); {
	case !r.RolledBy(manifest.StatefulSetController) || m.Stage == sim.Terminating:
	case !m.latest && r.OrdinalOf(m.Name) < r.Partition.Value:
		waitsFor("it waits for a broken pod below its partition")
		t.because("Below the partition of %d, a pod comes back with the old template, even when it is deleted.", r.Partition.Value)
	case !m.latest && r.LatestRevision() != "" && behind > 0:
		waitsFor("it waits for a broken pod of an older revision")
		t.because("A StatefulSet never replaces a pod that it waits for, even when its template has been mended.").
			advise("Delete the pod, and it comes back with the latest template: %s.", kubectl(&r.Object, "delete pod %s", m.Name))
	case behind > 0:
		waitsFor("it waits for a broken pod")
		t.because("%s behind it. A StatefulSet has no progress deadline, so it waits for ever.", words.Count(behind, "pod")+words.Plural(behind, " waits", " wait"))
		if r.PodManagement.Value != manifest.Parallel {
			t.remedy += " After you mend the template, delete the pod too, or it is not replaced."
		}
	}
	return &t
}

// lacksRoom finds evidence that a new pod is refused or cannot be placed.
func (r rollout) lacksRoom() *trouble {
	pending := slices.DeleteFunc(slices.Clone(r.members), func(m member) bool { return m.trouble == nil || m.Stage != sim.Unplaced || !r.waitsFor(m) })
	if len(pending) > 0 {
		return r.blame(pending)
	}
	return r.refusal()
}

// refusal reads a Deployment's condition. The other kinds only leave an event, which counts if no pod has been made since.
func (r rollout) refusal() *trouble {
	message := r.status().Refused.Message
	age := r.judge.since(r.status().Refused.Changed)
	if !r.status().Refused.True {
		event := r.judge.lastEvent(&r.Object, "", "FailedCreate")
		if event == nil || r.status().Pods >= r.wanted && r.MaxSurge.Value.Number == 0 ||
			slices.ContainsFunc(r.members, func(m member) bool { return m.Created.After(event.Last) }) {
			return nil
		}
		message = event.Message
		age = r.judge.since(event.Last) + float64(event.Count)
	}
	_, why, _ := strings.Cut(message, "forbidden: ")
	t := troubled(refused, "the API server refuses its new pods").advise("Mend what the message names; the controller keeps trying.")
	if strings.HasPrefix(why, "exceeded quota") || strings.HasPrefix(why, "failed quota") {
		t = troubled(quota, "a quota refuses its new pods").advise("Raise the quota by one pod, or roll in place with maxSurge: 0 and maxUnavailable: 1.")
		if strings.HasPrefix(why, "failed") {
			t.advise("Give every container the requests and limits that the quota counts.")
		}
		message = why
	}
	return t.because("%s", clip(message)).because("No pod shows this, as none is created.").mayPass(age < freshFor/2)
}
