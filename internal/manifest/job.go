package manifest

import (
	"slices"
	"strconv"

	"github.com/rollcast/rollcast/internal/document"
)

// DefaultBackoffLimit is a Job's.
const DefaultBackoffLimit = 6

// Retries are how a Job takes the failure of a pod.
type Retries struct {
	// BackoffLimit is backoffLimitPerIndex where that is written, and PerIndex is then set.
	BackoffLimit document.Field[int]
	PerIndex     bool
	// Failed counts the failures so far.
	Failed int
	Rules  []FailureRule
}

// JobRun is how much a Job runs.
type JobRun struct {
	// Completions is the parallelism where it is left out, as each pod then runs once.
	Completions    int
	ActiveDeadline document.Field[int]
	Suspended      bool
}

// FailureRule is one rule of a podFailurePolicy.
type FailureRule struct {
	Action document.Field[string]
	// OnDisruption is set if it matches the condition DisruptionTarget.
	OnDisruption bool
	// ExitCodes are those that it matches, or with NotIn those that it does not.
	ExitCodes []string
	NotIn     bool
}

// RuleForEviction finds the first rule that matches an evicted pod which exits with a code, or returns nil.
func (r *Retries) RuleForEviction(exitCode int) *FailureRule {
	for i, rule := range r.Rules {
		byCode := len(rule.ExitCodes) > 0 && slices.Contains(rule.ExitCodes, strconv.Itoa(exitCode)) != rule.NotIn
		if rule.OnDisruption || byCode {
			return &r.Rules[i]
		}
	}
	return nil
}

func (decoder) job(w *Workload, object, spec document.Cursor) {
	w.Replicas = spec.Get("parallelism").IntOr(1)
	w.Run = &JobRun{
		Completions:    spec.Get("completions").IntOr(w.Replicas.Value).Value,
		ActiveDeadline: spec.Get("activeDeadlineSeconds").IntOr(0),
		Suspended:      spec.Get("suspend").Flag().Value,
	}
	w.Retries = &Retries{BackoffLimit: spec.Get("backoffLimit").IntOr(DefaultBackoffLimit), Failed: object.Get("status", "failed").IntOr(0).Value}
	if perIndex := spec.Get("backoffLimitPerIndex").IntOr(0); perIndex.Written {
		w.Retries = &Retries{BackoffLimit: perIndex, PerIndex: true}
	}
	for item := range spec.Get("podFailurePolicy", "rules").Items() {
		codes := item.Get("onExitCodes")
		rule := FailureRule{Action: item.Get("action").TextOr(""), ExitCodes: codes.Get("values").Texts(), NotIn: codes.Get("operator").Text() == "NotIn"}
		for condition := range item.Get("onPodConditions").Items() {
			if condition.Get("type").Text() == "DisruptionTarget" && condition.Get("status").TextOr("True").Value == "True" {
				rule.OnDisruption = true
			}
		}
		w.Retries.Rules = append(w.Retries.Rules, rule)
	}
}
