package workload

import (
	"math"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// A Job waits 10 s before it retries a pod, and doubles that with every failure up to 10 minutes.
const (
	firstJobRetry   = 10
	longestJobRetry = 600
)

func jobRetryWait(failures int) float64 {
	return min(math.Ldexp(firstJobRetry, max(failures, 1)-1), longestJobRetry)
}

// The exit codes of a process that SIGTERM and SIGKILL end.
const (
	exitOnSigterm = 143
	exitOnSigkill = 137
)

// JobFailure is a Job that fails for good because a pod of it was deleted.
type JobFailure struct {
	Pod *engine.Pod
	// Job is nil if the input has only its pods.
	Job *manifest.Workload
	// Rule is the podFailurePolicy rule that says so. Without one, Failures has passed Limit.
	Rule     *manifest.FailureRule
	Failures int
	Limit    document.Field[int]
}

// job models what syncJob does about a pod that is deleted while it runs. A CronJob's pods can be of several Jobs.
// How long the work takes is not known, so no pod finishes by itself.
type job struct {
	*customOwner
	failures map[*manifest.Workload]int
	failed   map[*manifest.Workload]bool
}

func newJob(workload *Managed) Controller {
	return &job{customOwner: replacingPods(workload), failures: map[*manifest.Workload]int{}, failed: map[*manifest.Workload]bool{}}
}

func jobOf(pod *engine.Pod) *manifest.Workload { return pod.Original().Source.Job }

func (j *job) PodChanged(pod *engine.Pod, before engine.PodState) {
	ended := before.Present && !before.Finished && (!pod.Present || pod.Finished)
	wasDeletedBefore := pod.Source != nil && pod.Source.Status.Terminating
	if !ended || wasDeletedBefore || j.failed[jobOf(pod)] {
		return
	}
	if failure, fails := j.countFailure(pod); fails {
		j.fail(failure)
		return
	}
	j.workload.run.Clock.After(jobRetryWait(j.failures[jobOf(pod)]), func() {
		if !j.failed[jobOf(pod)] {
			j.replace(pod)
		}
	})
}

// countFailure models matchPodFailurePolicy, and the test of backoffLimit.
func (j *job) countFailure(pod *engine.Pod) (JobFailure, bool) {
	owner := jobOf(pod)
	retries := &manifest.Retries{BackoffLimit: document.Field[int]{Value: manifest.DefaultBackoffLimit}}
	if owner != nil {
		retries = owner.Retries
	}
	exitCode := exitOnSigterm
	if pod.Template.Shutdown(j.workload.run.Pace) >= pod.Template.Kubelet().Grace() {
		exitCode = exitOnSigkill
	}
	failure := JobFailure{Pod: pod, Job: owner, Limit: retries.BackoffLimit}
	if rule := retries.RuleForEviction(exitCode); rule != nil && rule.Action.Value != "Count" {
		failure.Rule = rule
		return failure, rule.Action.Value != "Ignore"
	}
	j.failures[owner]++
	failure.Failures = retries.Failed + j.failures[owner]
	if retries.PerIndex {
		failure.Failures = int(pod.Moves) + 1
	}
	return failure, failure.Failures > retries.BackoffLimit.Value
}

func (j *job) fail(failure JobFailure) {
	w := j.workload
	w.FailedJobs = append(w.FailedJobs, failure)
	if failure.Job != nil && failure.Job.Retries.PerIndex && (failure.Rule == nil || failure.Rule.Action.Value != "FailJob") {
		return // the other indexes run on
	}
	j.failed[failure.Job] = true
	for _, pod := range w.Pods.Pods {
		if pod.Active() && jobOf(pod) == failure.Job {
			j.client.Send(func() { w.Pods.Delete(pod, "") })
		}
	}
}
