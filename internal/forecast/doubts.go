package forecast

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// The causes of a doubt.
const (
	operatorManagesBudget = "operator-manages-budget"
	evictionWebhook       = "eviction-webhook"
	admissionWebhook      = "admission-webhook"
	kindMissing           = "kind-missing"
	otherScheduler        = "other-scheduler"
	unknownOwner          = "unknown-owner"
	autoscalerMayAdd      = "autoscaler-may-add"
)

// qualify adds to a run what the simulator does not know of: its doubts, and whose each blocker is to mend.
// It changes neither the outcome nor a figure.
func (r *reach) qualify(h *result.Header) {
	r.played.Doubts = slices.Concat(r.played.Doubts, r.missingKinds(), r.managedBudgets(), r.evictionWebhooks(),
		r.conditionalWebhooks(), r.autoscalers(), r.otherSchedulers(), r.schedulingGates(), r.unknownOwners())
	if r.played.Doubts == nil {
		r.played.Doubts = []result.Doubt{}
	}
	r.leaveToOperators()
	r.redirectRemedies()
	r.markProviderOwned()
	h.Assumptions = append(h.Assumptions, r.lackingKinds()...)
}

func (r *reach) evictionWebhooks() []result.Doubt {
	var doubts []result.Doubt
	seen := map[*cluster.Operator]bool{}
	for _, webhook := range r.cluster.Set.Webhooks() {
		// An objectSelector is held against the Eviction, which has none of its pod's labels.
		if !webhook.OnEviction || !webhook.ObjectSelector.Matches(nil) {
			continue
		}
		operator := cluster.OperatorBehind(webhook.Name)
		seen[operator] = true
		asked := r.owners(func(pod evictee) bool {
			return r.mayCover(webhook, pod.Namespace) && (operator == nil || cluster.OperatorOf(pod.Workload) == operator)
		})
		if len(asked) == 0 {
			continue
		}
		doubt := result.Doubt{
			Cause:  evictionWebhook,
			Object: webhook.Configuration.Ref(),
			Reason: fmt.Sprintf("Webhook %s is asked about each eviction of %s, and may refuse or delay it.", webhook.Name, named(asked)),
			Remedy: "Find out from the webhook's owner which evictions it refuses, and for how long.",
		}
		if operator != nil {
			doubt.Reason += " " + whatItDoes(operator)
			doubt.Remedy = operator.Check
		}
		doubts = append(doubts, doubt)
	}
	// Some operators always install such a webhook, whether or not the input has it.
	for _, w := range r.owners(func(evictee) bool { return true }) {
		if operator := operatorOf(w); operator != nil && operator.GuardsPods && !seen[operator] {
			doubts = append(doubts, result.Doubt{
				Cause:  evictionWebhook,
				Object: w.Ref(),
				Reason: fmt.Sprintf("Webhook %s answers for its pod. %s", operator.Webhook, whatItDoes(operator)),
				Remedy: operator.Check,
			})
		}
	}
	return doubts
}

// conditionalWebhooks are in doubt when every workload behind one has no ready pod for a time.
func (r *reach) conditionalWebhooks() []result.Doubt {
	var doubts []result.Doubt
	staysUp := func(w *cluster.Workload) bool {
		return !slices.ContainsFunc(r.played.Workloads, func(d result.Disruption) bool { return d.Object == w.Ref() && d.Evictions > 0 && d.MinReady == 0 })
	}
	for _, gate := range r.cluster.ConditionalGates {
		if !slices.ContainsFunc(gate.Backends, staysUp) {
			doubts = append(doubts, result.Doubt{
				Cause:  admissionWebhook,
				Object: gate.Webhook.Configuration.Ref(),
				Reason: fmt.Sprintf("Webhook %s fails closed, and its last ready pod is evicted. Its matchConditions are not evaluated, so it is taken to refuse no pod.", gate.Webhook.Name),
				Remedy: "Check that those conditions leave out its own pods, or run its backend on 2 or more nodes under a budget.",
			})
		}
	}
	return doubts
}

func (r *reach) schedulingGates() []result.Doubt {
	var doubts []result.Doubt
	for _, w := range r.owners(func(pod evictee) bool { return len(pod.owner.Template.SchedulingGates) > 0 }) {
		doubts = append(doubts, result.Doubt{
			Cause:  otherScheduler,
			Object: w.Ref(),
			Reason: fmt.Sprintf("Its replacements wait for a controller to remove the scheduling gate %s. The forecast places them at once.", w.Template.SchedulingGates[0]),
			Remedy: "Check that this controller keeps running, and what it waits for.",
		})
	}
	return doubts
}

// mayCover also holds where the answer rests on the labels of a Namespace that the input lacks.
func (r *reach) mayCover(webhook *manifest.Webhook, namespace string) bool {
	shown, isKnown := r.cluster.NamespaceLabels(namespace)
	for _, requirement := range webhook.NamespaceSelector.Requirements() {
		_, isShown := shown[requirement.Key()]
		if (isKnown || isShown && namespace != "") && !requirement.Matches(labels.Set(shown)) {
			return false
		}
	}
	return true
}

func (r *reach) otherSchedulers() []result.Doubt {
	var doubts []result.Doubt
	isOther := func(pod evictee) bool {
		name := pod.owner.Template.SchedulerName
		return name != "" && name != "default-scheduler" && !pod.owner.Descriptor().Bare && !pod.owner.Template.NodeName.Written
	}
	for _, w := range r.owners(isOther) {
		doubts = append(doubts, result.Doubt{
			Cause:  otherScheduler,
			Object: w.Ref(),
			Reason: fmt.Sprintf("Its replacements are placed by the scheduler %s. The forecast places them as the default scheduler would.", w.Template.SchedulerName),
			Remedy: "Check that this scheduler keeps running, and what it asks beyond room: a queue, a quota, or a whole gang of pods at once.",
		})
	}
	return doubts
}

// unknownOwners goes by a pod's own controller: a ReplicaSet or a StatefulSet replaces its pods whoever made it.
func (r *reach) unknownOwners() []result.Doubt {
	var doubts []result.Doubt
	isUnknown := func(pod evictee) bool {
		return pod.owner.Foreign && isCustom(pod.Owner) && cluster.OperatorOf(pod.Workload) == nil
	}
	for _, w := range r.owners(isUnknown) {
		doubts = append(doubts, result.Doubt{
			Cause:  unknownOwner,
			Object: w.Ref(),
			Reason: fmt.Sprintf("The controller of kind %s (%s) is not modelled. An evicted pod is taken to be replaced at once by its like.", w.Kind, w.Group()),
			Remedy: "Check in that operator's documentation whether it recreates an evicted pod, and where.",
		})
	}
	return doubts
}

// isCustom goes by the dot, which the group of every custom resource has and that of no built-in controller.
func isCustom(owner *manifest.Owner) bool { return owner != nil && strings.Contains(owner.Group, ".") }
