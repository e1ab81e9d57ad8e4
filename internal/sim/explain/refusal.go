package explain

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// refusalWords say why the API server turns a pod down.
type refusalWords struct {
	// message is the gist of the server's own.
	message string
	why     string
	remedy  string
	// object is responsible, and is nil if that is the workload.
	object *manifest.Object
	field  *result.Field
}

func wordRefusal(refusal engine.Refusal) refusalWords {
	switch {
	case refusal.Rule != nil:
		return wordRule(refusal.Rule)
	case refusal.Gate != nil:
		webhook := refusal.Gate.Declared.Webhook
		return refusalWords{
			message: "failed calling webhook",
			why:     fmt.Sprintf("webhook %q fails closed, and its Service %q has no ready pod", webhook.Name, webhook.Service.Name),
			remedy:  "Run its backend on 2 or more nodes under a budget, and leave the backend's own pods out of the webhook's selectors.",
			object:  webhook.Configuration,
			field:   fieldAt(webhook.FailurePolicy.Place, webhook.FailurePolicy.Value),
		}
	}
	demand := refusal.Demand
	q := demand.Quota
	return refusalWords{
		message: "exceeded quota",
		why: fmt.Sprintf("ResourceQuota %q allows %s=%s, %s is used and a pod needs %s",
			q.Name, q.Resource, q.Format(q.Hard.Value), q.Format(demand.Used), q.Format(demand.Needed)),
		remedy: "Raise the quota.",
		object: &q.Object,
		field:  fieldAt(q.Hard.Place, q.Format(q.Hard.Value)),
	}
}

func wordRule(rule *cluster.Refusal) refusalWords {
	subject := "the pod"
	if rule.Container != nil {
		subject = fmt.Sprintf("container %q", rule.Container.Name)
	}
	name := rule.Resources[0]
	bound := manifest.FormatAmount(name, rule.Bound)
	out := refusalWords{message: "forbidden", remedy: "Bring its resources within the LimitRange.", field: fieldAt(rule.At, "")}
	switch rule.Cause {
	case cluster.OmitsQuotaResource:
		out.message = "failed quota"
		out.why = fmt.Sprintf("ResourceQuota %q counts %s, which %s does not set", rule.By.Name, words.List(rule.Resources, len(rule.Resources)), subject)
		out.remedy = "Set that on every container, or add a LimitRange with defaults."
	case cluster.BelowMinimum:
		out.why = fmt.Sprintf("LimitRange %q wants %s to request at least %s of %s", rule.By.Name, subject, bound, name)
	case cluster.AboveMaximum:
		out.why = fmt.Sprintf("LimitRange %q wants %s to have a %s limit of at most %s", rule.By.Name, subject, name, bound)
	case cluster.AboveRatio:
		out.why = fmt.Sprintf("LimitRange %q wants %s to have a %s limit of at most %g times its request", rule.By.Name, subject, name, float64(rule.Bound)/manifest.Unit)
	case cluster.RequestAboveDefaultLimit:
		out.why = fmt.Sprintf("LimitRange %q gives %s a %s limit of %s, which is below its request", rule.By.Name, subject, name, bound)
		out.remedy = "Give it a limit of its own."
	case cluster.BreaksPodSecurity:
		out.message = "violates PodSecurity"
		out.why = fmt.Sprintf("Namespace %q enforces the %s level, which %s does not meet", rule.By.Name, name, subject)
		out.remedy = "Set the securityContext that the level asks for."
	case cluster.NoSuchPriorityClass:
		out.why = fmt.Sprintf("the cluster has no PriorityClass %q", name)
		out.remedy = "Create the class, or name another."
	}
	return out
}

func (w refusalWords) blame(out *result.Blocker) {
	if w.object != nil {
		out.Object = w.object.Ref()
	}
	out.Field = w.field
	out.Remedy = w.remedy
}
