package workload

import (
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// jobSyncDelay is how long the Job controller gathers pod changes before it acts on them.
const jobSyncDelay = 1

// JobEnd is how a Job has ended.
type JobEnd int

// A Job that is Unfinished may still end.
const (
	Unfinished JobEnd = iota
	Succeeded
	BackoffLimitExceeded
	ActiveDeadlineExceeded
)

// JobRun models syncJob for a Job from its creation to its end. A bare Pod is one that is never retried.
type JobRun struct {
	noController
	End      JobEnd
	Failures int

	workload  *Managed
	spec      *manifest.Workload
	runtime   config.Runtime
	backoff   *engine.Backoff
	succeeded int
	// retryAt is when a failed pod may be replaced.
	retryAt float64
}

// StartJob creates the Job. The workload's AfterSync is called when it ends.
func StartJob(run *engine.Run, owner *engine.Workload, template *engine.PodTemplate, runtime config.Runtime) (*Managed, *JobRun) {
	spec := owner.Declared.Workload
	j := &JobRun{spec: spec, runtime: runtime}
	settings := Settings{Kind: owner.Kind, Replicas: spec.Replicas.Value}
	j.workload = manage(run, owner, settings, template, func(*Managed) Controller { return j })
	j.backoff = j.workload.Pods.NewBackoff(j.workload.syncNow)
	j.workload.Pods.Observe(jobPods{j})
	if spec.Run != nil && spec.Run.ActiveDeadline.Value > 0 && !spec.Run.Suspended {
		hasEnded := func() bool { return j.End != Unfinished }
		run.Clock.AtUnless(run.Clock.Now+float64(spec.Run.ActiveDeadline.Value), hasEnded, func() { j.endAfter(0, ActiveDeadlineExceeded) })
	}
	j.workload.syncAfter(run.Delays.Request)
	return j.workload, j
}

func (j *JobRun) completions() int {
	if j.spec.Run == nil {
		return 1
	}
	return j.spec.Run.Completions
}

// Sync models manageJob.
func (j *JobRun) Sync() {
	w := j.workload
	switch {
	case j.End != Unfinished || j.spec.Run != nil && j.spec.Run.Suspended || w.run.Clock.Now < j.retryAt:
		return
	case j.completions() == 0:
		j.End = Succeeded
	}
	for w.Pods.Tally.Active < min(w.Settings.Replicas, j.completions()-j.succeeded) {
		if w.create(w.Latest, w.Latest.Created, nil, "") == nil {
			j.backoff.Failed()
			return
		}
	}
	j.backoff.Succeeded()
}

// jobPods is an observer, as a controller is not told of a start where there are no nodes.
type jobPods struct{ job *JobRun }

func (o jobPods) PodChanged(pod *engine.Pod, before engine.PodState) {
	if pod.Started && !before.Started {
		o.job.workload.run.Clock.After(0, func() { o.job.runPod(pod) }) // by then the pod knows when it runs
	}
}

func (j *JobRun) runPod(pod *engine.Pod) {
	w := j.workload
	endsAt := pod.RunsAt + pod.Template.Kubelet().Runs(j.runtime.Time, w.run.Pace)
	var end func()
	end = func() {
		switch holdsBack := w.Pods.HoldsBack; {
		case !pod.Active():
		case j.runtime.Fails:
			j.podFailed(pod)
		case holdsBack == nil || !holdsBack(end):
			j.podSucceeded(pod)
		}
	}
	w.run.Clock.AtUnless(endsAt, func() bool { return !pod.Active() }, end)
}

func (j *JobRun) podSucceeded(pod *engine.Pod) {
	j.workload.Pods.Finish(pod)
	j.succeeded++
	if j.succeeded == j.completions() {
		j.endAfter(j.noticeDelay(), Succeeded)
	}
}

func (j *JobRun) noticeDelay() float64 {
	if j.spec.Run == nil {
		return 0
	}
	return jobSyncDelay
}

func (j *JobRun) podFailed(pod *engine.Pod) {
	// mostFailures ends the run of a Job with an endless limit, weeks in.
	const mostFailures = 5000
	w := j.workload
	j.Failures++
	limit := 0
	if j.spec.Retries != nil {
		limit = j.spec.Retries.BackoffLimit.Value
	}
	// Under OnFailure the kubelet restarts the container, and pastBackoffLimitOnFailure counts those restarts.
	restartsInPlace := j.spec.Template.RestartPolicy.Value == "OnFailure"
	if !restartsInPlace {
		w.Pods.Finish(pod)
	}
	switch {
	case j.Failures > mostFailures || j.Failures > limit:
		j.retryAt = engine.Never
		if j.Failures > limit {
			j.endAfter(j.noticeDelay(), BackoffLimitExceeded)
		}
	case restartsInPlace:
		w.run.Clock.AtUnless(w.run.Clock.Now+kubelet.RestartWait(j.Failures), func() bool { return !pod.Active() }, func() { j.podFailed(pod) })
	default:
		j.retryAt = w.run.Clock.Now + jobRetryWait(j.Failures)
		w.run.Clock.At(j.retryAt, w.sync)
	}
}

func (j *JobRun) endAfter(delay float64, end JobEnd) {
	w := j.workload
	w.run.Clock.After(delay, func() {
		if j.End == Unfinished {
			j.End = end
			w.DeletePods()
			w.sync()
		}
	})
}
