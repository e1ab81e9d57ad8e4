package cluster

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/rollcast/rollcast/internal/manifest"
)

const namespaceNameLabel = "kubernetes.io/metadata.name"

// Gate is a webhook that refuses every new pod it selects while its Service has no ready pod.
type Gate struct {
	Webhook *manifest.Webhook
	Service *manifest.Service
	// Backends are the workloads behind that Service.
	Backends []*Workload
}

// joinGates leaves out a webhook whose backend is not in the input, as nothing is known of it.
func (c *Cluster) joinGates() {
	for _, webhook := range c.Set.Webhooks() {
		if !webhook.OnCreate || webhook.FailurePolicy.Value != "Fail" {
			continue
		}
		i := slices.IndexFunc(c.Set.Services, func(s *manifest.Service) bool {
			return s.Name == webhook.Service.Name && SameNamespace(s.Namespace, webhook.Service.Namespace)
		})
		if i < 0 {
			continue
		}
		gate := &Gate{Webhook: webhook, Service: c.Set.Services[i]}
		for _, w := range slices.Concat(c.InNamespace(webhook.Service.Namespace), c.Foreign) {
			if gate.IsServedBy(w.Namespace, w.Template.Labels.Value) && !w.PodsUnseen() {
				gate.Backends = append(gate.Backends, w)
			}
		}
		switch {
		case len(gate.Backends) == 0:
		case webhook.Conditional:
			c.ConditionalGates = append(c.ConditionalGates, gate)
		default:
			c.Gates = append(c.Gates, gate)
		}
	}
}

// IsServedBy reports whether pods with these labels are behind the webhook's Service.
func (g *Gate) IsServedBy(namespace string, podLabels map[string]string) bool {
	return SameNamespace(namespace, g.Webhook.Service.Namespace) && g.Service.Selector.Matches(podLabels)
}

// WebhookSelects reports whether a webhook is asked about pods with these labels. Where that rests on
// the labels of a Namespace that the input lacks, it is taken not to be.
func (c *Cluster) WebhookSelects(webhook *manifest.Webhook, namespace string, podLabels map[string]string) bool {
	if !webhook.ObjectSelector.Matches(podLabels) {
		return false
	}
	namespaceLabels, known := c.NamespaceLabels(namespace)
	needsMore := func(requirement labels.Requirement) bool {
		return requirement.Key() != namespaceNameLabel || namespace == ""
	}
	if !known && slices.ContainsFunc(webhook.NamespaceSelector.Requirements(), needsMore) {
		return false
	}
	return webhook.NamespaceSelector.Matches(namespaceLabels)
}

func (c *Cluster) indexNamespaces() {
	c.namespaceLabels = map[string]map[string]string{}
	c.namespaces = map[string]*manifest.Namespace{}
	for _, namespace := range c.Set.Namespaces {
		c.namespaces[namespace.Name] = namespace
		c.namespaceLabels[namespace.Name] = labels.Merge(namespace.Labels, labels.Set{namespaceNameLabel: namespace.Name})
	}
}

// NamespaceOf is nil if the input lacks it.
func (c *Cluster) NamespaceOf(o *manifest.Object) *manifest.Namespace {
	return c.namespaces[o.Namespace]
}

// NamespaceLabels has only the label that the API server adds, if the input lacks the Namespace.
func (c *Cluster) NamespaceLabels(name string) (all map[string]string, known bool) {
	if all, known := c.namespaceLabels[name]; known {
		return all, true
	}
	return map[string]string{namespaceNameLabel: name}, false
}
