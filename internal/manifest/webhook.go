package manifest

import (
	"slices"

	"github.com/rollcast/rollcast/internal/document"
)

// WebhookConfiguration is a validating or a mutating one, with those of its webhooks that bear on pods.
type WebhookConfiguration struct {
	Object
	Webhooks []*Webhook
}

// Webhook is an admission webhook that is asked about pods.
type Webhook struct {
	Configuration *Object
	Name          string
	// OnCreate is set if it is asked about each new pod, and OnEviction about each eviction.
	OnCreate   bool
	OnEviction bool
	// FailurePolicy is Fail or Ignore.
	FailurePolicy document.Field[string]
	// Service is zero for a webhook that is reached by a URL.
	Service Backend
	// NamespaceSelector and ObjectSelector pick everything when they are left out.
	NamespaceSelector Selector
	ObjectSelector    Selector
	// Conditional is set if it has matchConditions, which are not evaluated.
	Conditional bool
}

// Webhooks lists those of every configuration.
func (s *Surroundings) Webhooks() []*Webhook {
	var all []*Webhook
	for _, configuration := range s.WebhookConfigurations {
		all = append(all, configuration.Webhooks...)
	}
	return all
}

func (d decoder) webhookConfiguration(c document.Cursor) Typed {
	configuration := &WebhookConfiguration{Object: d.clusterScoped()}
	for item := range c.Get("webhooks").Items() {
		service := item.Get("clientConfig", "service")
		webhook := &Webhook{
			Configuration:     &configuration.Object,
			Name:              item.Get("name").Text(),
			OnCreate:          createsAny(item, "pods", "pods/*", "*", "*/*"),
			OnEviction:        createsAny(item, "pods/eviction", "pods/*", "*/eviction"),
			FailurePolicy:     item.Get("failurePolicy").TextOr("Fail"),
			Service:           Backend{Namespace: service.Get("namespace").Text(), Name: service.Get("name").Text()},
			NamespaceSelector: d.selectorOrAll(item.Get("namespaceSelector")),
			ObjectSelector:    d.selectorOrAll(item.Get("objectSelector")),
		}
		for range item.Get("matchConditions").Items() {
			webhook.Conditional = true
		}
		if webhook.OnCreate || webhook.OnEviction {
			configuration.Webhooks = append(configuration.Webhooks, webhook)
		}
	}
	return configuration
}

// createsAny reports whether a webhook's rules cover the creation of one of some core resources.
func createsAny(webhook document.Cursor, resources ...string) bool {
	lists := func(c document.Cursor, wanted ...string) bool {
		return slices.ContainsFunc(c.Texts(), func(entry string) bool { return slices.Contains(wanted, entry) })
	}
	for rule := range webhook.Get("rules").Items() {
		if lists(rule.Get("apiGroups"), "", "*") && lists(rule.Get("operations"), "CREATE", "*") &&
			lists(rule.Get("resources"), resources...) && rule.Get("scope").Text() != "Cluster" {
			return true
		}
	}
	return false
}
