package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Traits are what a pod's placement and eviction depend on. They hold no position in a file but for a host port's or a
// refusal's, so the Pods that a dump lists together can share them.
type Traits struct {
	// Budgets are those that select these pods.
	Budgets []*Budget
	Hints
	// serves are the webhooks that these pods are behind.
	serves []*Gate

	// These are set only where there are nodes. Requests are in order of name.
	Requests []Request
	// MatchedBy are the terms, of any pod, that select these pods.
	MatchedBy []*Term
	// Affinity, AntiAffinity and Spread are in the order of their namesakes in the spec.
	AntiAffinity []*Term
	HostPorts    []manifest.Port
	Spread       []*Spread
	Affinity     []*Term

	// checkedBy are the webhooks that are asked about these pods.
	checkedBy []*Gate
	Admission cluster.Admission
	Namespace string
	Labels    map[string]string
	cluster   *cluster.Cluster
	isAtRest  bool
}

// Hints spare most pods a look at their spec each time that one is placed or deleted.
type Hints struct {
	ToleratesCordon bool
	// MayTolerateNoSchedule is false if no taint with that effect is tolerated.
	MayTolerateNoSchedule bool
	// NamesNode is set by nodeName, and PicksNodes by that, a node selector or node affinity.
	NamesNode  bool
	PicksNodes bool
	// HasRulesByNode is set if other pods can keep it off one node, and not off the next.
	HasRulesByNode bool
	HasAnnotations bool
	hasFinalizers  bool
}

// Request is an amount of one resource.
type Request struct {
	Resource string
	Amount   int64
	// index numbers the resource within a State.
	index int
}

func (s *State) traitsOf(owner *Workload, namespace string, spec *manifest.Template, labels map[string]string) *Traits {
	t := Traits{Namespace: namespace, Labels: labels, Admission: s.Cluster.Admit(owner.Declared, spec), cluster: s.Cluster}
	s.LowestPriority = min(s.LowestPriority, t.Admission.Priority.Value)
	s.joinGates(&t, spec.Admitted)
	if s.HasNodes() {
		t.HostPorts = spec.HostPorts()
		s.resolveTerms(&t, spec)
	}
	t.Hints = hintsOf(&t, spec)
	if known := s.topology.traits; len(known) > 0 && known[len(known)-1].standFor(&t) {
		return known[len(known)-1]
	}
	own := new(t)
	own.Budgets = s.budgets.Matching(namespace, labels)
	if s.HasNodes() {
		own.Requests = s.requestsOf(own.Admission.Requests)
		s.addToTopology(own)
	}
	return own
}

// standFor compares all from which the rest of two Traits follows.
func (t *Traits) standFor(other *Traits) bool {
	a, b := &t.Admission, &other.Admission
	holdPositions := len(t.HostPorts)+len(other.HostPorts) > 0 || a.Refusal != nil || b.Refusal != nil
	return !holdPositions && t.Hints == other.Hints && t.Namespace == other.Namespace && maps.Equal(t.Labels, other.Labels) &&
		a.Priority == b.Priority && maps.Equal(a.Requests, b.Requests) && maps.Equal(a.Limits, b.Limits) &&
		slices.Equal(t.checkedBy, other.checkedBy) && slices.Equal(t.Spread, other.Spread) &&
		slices.Equal(t.Affinity, other.Affinity) && slices.Equal(t.AntiAffinity, other.AntiAffinity)
}

func hintsOf(t *Traits, spec *manifest.Template) Hints {
	return Hints{
		ToleratesCordon: spec.Tolerates(cluster.CordonTaint),
		MayTolerateNoSchedule: slices.ContainsFunc(spec.Tolerations, func(toleration manifest.Toleration) bool {
			return toleration.Effect == "" || toleration.Effect == "NoSchedule"
		}),
		NamesNode:  spec.NodeName.Value != "",
		PicksNodes: spec.NodeName.Written || !spec.NodeSelector.SelectsNone() || spec.NodeAffinity.Written,
		HasRulesByNode: len(t.HostPorts) > 0 || slices.ContainsFunc(t.AntiAffinity, (*Term).IsByNode) ||
			slices.ContainsFunc(t.Spread, func(spread *Spread) bool { return spread.Term.IsByNode() }),
		HasAnnotations: len(spec.Annotations) > 0,
		hasFinalizers:  len(spec.Finalizers) > 0,
	}
}

func (s *State) requestsOf(amounts manifest.Resources) []Request {
	requests := make([]Request, 0, len(amounts))
	for resource, amount := range amounts {
		if amount <= 0 {
			continue
		}
		index := slices.Index(s.resources, resource)
		if index < 0 {
			index = len(s.resources)
			s.resources = append(s.resources, resource)
		}
		requests = append(requests, Request{Resource: s.resources[index], Amount: amount, index: index})
	}
	slices.SortFunc(requests, func(a, b Request) int { return cmp.Compare(a.Resource, b.Resource) })
	return requests
}
