package engine

import (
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
	// Most pods have one budget, one term that selects them and one spread constraint. Those lists are held here.
	oneBudget [1]*Budget
	oneTerm   [1]*Term
	oneSpread [1]*Spread
	Hints
	// Size is the same for all that have the same Requests, and counts from 0.
	Size int32

	// These are set only where there are nodes. Requests are in order of name.
	Requests []Request
	// MatchedBy are the terms, of any pod, that select these pods.
	MatchedBy []*Term
	// Affinity, AntiAffinity and Spread are in the order of their namesakes in the spec.
	AntiAffinity []*Term
	HostPorts    []manifest.Port
	Spread       []*Spread
	Affinity     []*Term

	// serves are the webhooks that these pods are behind, and checkedBy those that are asked about them.
	serves    []*Gate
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
	HasEmptyDir    bool
	hasFinalizers  bool
	// meetsGates is set if it serves a webhook or is checked by one, and isRefused by a rule of admission.
	meetsGates bool
	isRefused  bool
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
	own.Budgets = append(own.oneBudget[:0], s.budgets.Matching(namespace, labels)...)
	if s.HasNodes() {
		own.Spread = append(own.oneSpread[:0], own.Spread...)
		own.Size, own.Requests = s.sizes.of(own.Admission.Requests)
		s.addToTopology(own)
	}
	return own
}

// standFor compares all from which the rest of two Traits follows. A new field that does not follow from these belongs here.
func (t *Traits) standFor(other *Traits) bool {
	a, b := &t.Admission, &other.Admission
	holdPositions := len(t.HostPorts)+len(other.HostPorts) > 0 || t.isRefused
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
		HasEmptyDir:    spec.EmptyDir.Written,
		hasFinalizers:  len(spec.Finalizers) > 0,
		meetsGates:     len(t.serves)+len(t.checkedBy) > 0,
		isRefused:      t.Admission.Refusal != nil,
	}
}
