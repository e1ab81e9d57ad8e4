package cluster

import (
	"maps"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Admission is what the API server makes of a new pod under today's rules, whatever a running one got.
type Admission struct {
	// Requests and Limits are the pod's totals, with the defaults of the LimitRanges.
	Requests manifest.Resources
	Limits   manifest.Resources
	Priority Priority
	// Refusal is nil unless every such pod is refused, however much room there is.
	Refusal *Refusal
}

// RefusalCause is why no pod of a template is admitted.
type RefusalCause int

// The causes.
const (
	// OmitsQuotaResource is a container without a request or limit that a quota counts.
	OmitsQuotaResource RefusalCause = iota
	// BelowMinimum and AboveMaximum are of a LimitRange.
	BelowMinimum
	AboveMaximum
	// AboveRatio is a limit too far above its request, or one of the two missing.
	AboveRatio
	// RequestAboveDefaultLimit is a request that is larger than the limit that a LimitRange fills in.
	RequestAboveDefaultLimit
	// NoSuchPriorityClass is known only of a cluster whose classes were read.
	NoSuchPriorityClass
	// BreaksPodSecurity has the level as its one resource.
	BreaksPodSecurity
)

// Refusal is why no pod of a template is admitted.
type Refusal struct {
	Cause RefusalCause
	// By is the ResourceQuota, LimitRange or Namespace, or nil.
	By *manifest.Object
	// Container is nil when it is about the whole pod.
	Container *manifest.Container
	// Resources are quota keys such as requests.cpu, or one name such as cpu, or the class's name.
	Resources []string
	// Bound is the LimitRange's amount.
	Bound int64
	// At is where the pod spec is to be mended.
	At document.Place
}

// namespaceRules are those that a new pod meets in one namespace.
type namespaceRules struct {
	limitRanges []*manifest.LimitRange
	priorities  *priorities
	// defaultRequests and defaultLimits fill what a container omits. Of several ranges, the first that has one counts.
	defaultRequests manifest.Resources
	defaultLimits   manifest.Resources
}

func (c *Cluster) indexAdmission() {
	c.priorities = findPriorities(c.Set)
	for _, limitRange := range c.Set.LimitRanges {
		c.limitRanges.add(limitRange.Namespace, "", limitRange)
	}
	for _, quota := range c.Set.Quotas {
		c.quotasByNamespace.add(quota.Namespace, "", quota)
	}
}

func (c *Cluster) rulesFor(o *manifest.Object) namespaceRules {
	rules := namespaceRules{limitRanges: joined(c, o, c.limitRanges.get(o.Namespace, "")), priorities: c.priorities}
	for _, limitRange := range rules.limitRanges {
		for _, bounds := range limitRange.Limits {
			rules.defaultRequests = rules.defaultRequests.Or(bounds.DefaultRequest)
			rules.defaultLimits = rules.defaultLimits.Or(bounds.DefaultLimit)
		}
	}
	return rules
}

// Admit works out a template of a workload. A Pod from a cluster stays as it is.
func (c *Cluster) Admit(w *Workload, t *manifest.Template) Admission {
	rules := c.rulesFor(&w.Object)
	a := Admission{Priority: c.priorities.of(t)}
	a.Requests, a.Limits = rules.resources(t)
	if t.Admitted {
		return a
	}
	if c.priorities.lacksClassOf(t) {
		a.Refusal = &Refusal{Cause: NoSuchPriorityClass, Resources: []string{t.PriorityClassName.Value}, At: t.PriorityClassName.Place}
		return a
	}
	if len(w.Object.Placeholders) > 0 {
		return a // an amount may be among them
	}
	if refusal := c.podSecurityRefusal(w, t); refusal != nil {
		a.Refusal = refusal
		return a
	}
	a.Refusal = rules.outOfRange(t, a)
	for _, quota := range joined(c, &w.Object, c.quotasByNamespace.get(w.Namespace, "")) {
		if a.Refusal == nil && rules.inScope(quota, t) {
			a.Refusal = rules.omitted(quota, t)
		}
	}
	if len(rules.limitRanges) == 0 && showsDefaults(w) {
		a.Refusal = nil
	}
	return a
}

// showsDefaults reports whether a Pod has been given amounts by a LimitRange, which the input may lack.
func showsDefaults(w *Workload) bool {
	return slices.ContainsFunc(w.Pods, func(p *Pod) bool { return p.Annotations.Get("kubernetes.io/limit-ranger").Written })
}

func (r namespaceRules) resources(t *manifest.Template) (requests, limits manifest.Resources) {
	if t.Admitted || len(r.limitRanges) == 0 {
		return t.Requests, t.Limits
	}
	return t.ResourcesWith(r.defaultRequests, r.defaultLimits)
}

// outOfRange models PodValidateLimitFunc of the LimitRanger plugin.
func (r namespaceRules) outOfRange(t *manifest.Template, pod Admission) *Refusal {
	for _, limitRange := range r.limitRanges {
		for _, bounds := range limitRange.Limits {
			if refusal := r.outOfBounds(bounds, t, pod); refusal != nil {
				refusal.By = &limitRange.Object
				return refusal
			}
		}
	}
	return nil
}

func (r namespaceRules) outOfBounds(bounds manifest.ResourceBounds, t *manifest.Template, pod Admission) *Refusal {
	if bounds.ForPod {
		refusal := passesBounds(bounds, pod.Requests, pod.Limits)
		if refusal != nil {
			refusal.At = t.At.Child("containers[].resources")
		}
		return refusal
	}
	for _, container := range t.Containers {
		refusal := passesBounds(bounds, container.Requests.Or(r.defaultRequests), container.Limits.Or(r.defaultLimits))
		for _, name := range slices.Sorted(maps.Keys(bounds.DefaultLimit)) {
			_, hasOwnLimit := container.Limits[name]
			if refusal == nil && !hasOwnLimit && container.Requests[name] > r.defaultLimits[name] {
				refusal = &Refusal{Cause: RequestAboveDefaultLimit, Resources: []string{name}, Bound: r.defaultLimits[name]}
			}
		}
		if refusal != nil {
			refusal.Container = container
			refusal.At = container.At.Child("resources")
			return refusal
		}
	}
	return nil
}

// passesBounds takes a missing request to be below any minimum, and a missing limit to be above any maximum.
func passesBounds(bounds manifest.ResourceBounds, requests, limits manifest.Resources) *Refusal {
	for _, name := range slices.Sorted(maps.Keys(bounds.Min)) {
		if requests[name] < bounds.Min[name] {
			return &Refusal{Cause: BelowMinimum, Resources: []string{name}, Bound: bounds.Min[name]}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(bounds.Max)) {
		if limit, limited := limits[name]; !limited || max(limit, requests[name]) > bounds.Max[name] {
			return &Refusal{Cause: AboveMaximum, Resources: []string{name}, Bound: bounds.Max[name]}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(bounds.MaxRatio)) {
		if limits[name] == 0 || float64(limits[name])*manifest.Unit > float64(requests[name])*float64(bounds.MaxRatio[name]) {
			return &Refusal{Cause: AboveRatio, Resources: []string{name}, Bound: bounds.MaxRatio[name]}
		}
	}
	return nil
}

// omitted models Constraints of the quota's pod evaluator, which asks this only of cpu and memory.
func (r namespaceRules) omitted(quota *manifest.Quota, t *manifest.Template) *Refusal {
	if len(t.PodRequests) > 0 {
		return nil
	}
	for _, container := range t.Containers {
		var missing []string
		for _, limit := range quota.Limits {
			amounts := container.Requests.Or(r.defaultRequests)
			name, isLimit := strings.CutPrefix(strings.TrimPrefix(limit.Resource, "requests."), "limits.")
			if isLimit {
				amounts = container.Limits.Or(r.defaultLimits)
			}
			if _, has := amounts[name]; !has && (name == "cpu" || name == "memory") {
				missing = append(missing, limit.Resource)
			}
		}
		if missing != nil {
			return &Refusal{Cause: OmitsQuotaResource, By: &quota.Object, Container: container, Resources: missing, At: container.At.Child("resources")}
		}
	}
	return nil
}

// inScope models podMatchesScopeFunc.
func (r namespaceRules) inScope(quota *manifest.Quota, t *manifest.Template) bool {
	return !slices.ContainsFunc(quota.Scopes, func(scope manifest.QuotaScope) bool { return !r.matches(scope, t) })
}

func (r namespaceRules) matches(scope manifest.QuotaScope, t *manifest.Template) bool {
	switch scope.Name {
	case "Terminating":
		return t.ActiveDeadline.Written
	case "NotTerminating":
		return !t.ActiveDeadline.Written
	case "BestEffort":
		return r.isBestEffort(t)
	case "NotBestEffort":
		return !r.isBestEffort(t)
	case "CrossNamespacePodAffinity":
		crosses := func(term manifest.PodTerm) bool {
			return len(term.Namespaces) > 0 || !term.NamespaceSelector.SelectsNone()
		}
		return slices.ContainsFunc(t.Affinity, crosses) || slices.ContainsFunc(t.AntiAffinity, crosses)
	case "PriorityClass":
		class := r.priorities.of(t).Class
		switch scope.Operator {
		case "Exists":
			return class != ""
		case "DoesNotExist":
			return class == ""
		default:
			return slices.Contains(scope.Values, class) == (scope.Operator == "In")
		}
	default:
		return false
	}
}

func (r namespaceRules) isBestEffort(t *manifest.Template) bool {
	requests, limits := r.resources(t)
	return requests["cpu"]+requests["memory"]+limits["cpu"]+limits["memory"] == 0
}
