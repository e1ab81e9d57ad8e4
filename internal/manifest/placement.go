package manifest

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"
)

// Well-known node labels.
const (
	HostnameLabel = "kubernetes.io/hostname"
	ZoneLabel     = "topology.kubernetes.io/zone"
)

// Placement holds the conditions that a pod's node must meet. Preferences are left out.
type Placement struct {
	NodeName     Field[string]
	NodeSelector Selector
	// NodeAffinity is met when any one of its terms is.
	NodeAffinity           Field[[]NodeTerm]
	Affinity, AntiAffinity []PodTerm
	Spread                 []Spread
	Tolerations            []Toleration
}

// NodeTerm is one alternative of a required node affinity.
type NodeTerm struct {
	Labels Selector
	// Names and NotNames come from matchFields.
	Names, NotNames []string
}

// PodTerm picks pods, and the node label that says what counts as near them.
type PodTerm struct {
	Selector    Selector
	TopologyKey Field[string]
	Namespaces  []string
	// NamespaceSelector is rarely anything but {} or left out.
	NamespaceSelector Selector
	// MatchKeys and MismatchKeys narrow the selector by the pod's own labels.
	MatchKeys, MismatchKeys []string
}

// Spread is a topology spread constraint with DoNotSchedule.
type Spread struct {
	PodTerm
	MaxSkew, MinDomains          int
	HonourAffinity, HonourTaints bool
}

// Taint keeps pods off a node.
type Taint struct{ Key, Value, Effect string }

func (t Taint) String() string {
	if t.Value == "" {
		return t.Key
	}
	return t.Key + "=" + t.Value
}

// Toleration lets a pod ignore matching taints.
type Toleration struct {
	Taint
	AnyValue bool
}

// Tolerates reports whether a taint leaves the pod free to be placed.
func (p *Placement) Tolerates(taint Taint) bool {
	return taint.Effect == "PreferNoSchedule" || slices.ContainsFunc(p.Tolerations, func(t Toleration) bool {
		return (t.Effect == "" || t.Effect == taint.Effect) && (t.Key == "" || t.Key == taint.Key) &&
			(t.AnyValue || t.Value == taint.Value)
	})
}

// Selects reports whether a node meets the pod's node name, node selector and node affinity.
func (p *Placement) Selects(name string, nodeLabels map[string]string) bool {
	return (!p.NodeName.Written || p.NodeName.Value == name) && p.SelectsLabels(name, nodeLabels)
}

// SelectsLabels is Selects without the node name, which every Pod that has been placed has.
func (p *Placement) SelectsLabels(name string, nodeLabels map[string]string) bool {
	if !p.NodeSelector.SelectsNone() && !p.NodeSelector.Matches(nodeLabels) {
		return false
	}
	return !p.NodeAffinity.Written || slices.ContainsFunc(p.NodeAffinity.Value, func(t NodeTerm) bool {
		return t.Labels.Matches(nodeLabels) && (t.Names == nil || slices.Contains(t.Names, name)) && !slices.Contains(t.NotNames, name)
	})
}

// PinnedToOneNode reports whether the manifest allows only a single node.
func (p *Placement) PinnedToOneNode() bool {
	oneHost := func(s Selector) bool {
		if s.selector == nil {
			return false
		}
		_, exact := s.selector.RequiresExactMatch(HostnameLabel)
		return exact
	}
	terms := p.NodeAffinity.Value
	return p.NodeName.Written || oneHost(p.NodeSelector) ||
		len(terms) == 1 && (oneHost(terms[0].Labels) || len(terms[0].Names) == 1)
}

const required = "requiredDuringSchedulingIgnoredDuringExecution"

func (d decoder) placement(spec cursor) Placement {
	p := Placement{NodeName: spec.get("nodeName").textOr(""), NodeSelector: equalitySelector(spec.get("nodeSelector"))}
	if affinity := spec.get("affinity"); affinity.written() {
		terms := affinity.get("nodeAffinity", required, "nodeSelectorTerms")
		p.NodeAffinity.Place = terms.place()
		for term := range terms.items() {
			p.NodeAffinity.Value = append(p.NodeAffinity.Value, d.nodeTerm(term))
		}
		for term := range affinity.get("podAffinity", required).items() {
			p.Affinity = append(p.Affinity, d.podTerm(term))
		}
		for term := range affinity.get("podAntiAffinity", required).items() {
			p.AntiAffinity = append(p.AntiAffinity, d.podTerm(term))
		}
	}
	for c := range spec.get("topologySpreadConstraints").items() {
		if c.get("whenUnsatisfiable").text() != "ScheduleAnyway" {
			p.Spread = append(p.Spread, Spread{
				PodTerm: d.podTerm(c), MaxSkew: max(c.get("maxSkew").intOr(1).Value, 1), MinDomains: c.get("minDomains").intOr(1).Value,
				HonourAffinity: c.get("nodeAffinityPolicy").text() != "Ignore", HonourTaints: c.get("nodeTaintsPolicy").text() == "Honor",
			})
		}
	}
	for c := range spec.get("tolerations").items() {
		p.Tolerations = append(p.Tolerations, Toleration{decodeTaint(c), c.get("operator").text() == "Exists"})
	}
	return p
}

func (d decoder) nodeTerm(c cursor) NodeTerm {
	term := NodeTerm{Labels: d.withExpressions(Selector{c.place(), labels.Everything()}, c.get("matchExpressions"))}
	for field := range c.get("matchFields").items() {
		if field.get("operator").text() == "NotIn" {
			term.NotNames = append(term.NotNames, field.get("values").texts()...)
		} else {
			term.Names = append(term.Names, field.get("values").texts()...)
		}
	}
	if term.Labels.SelectsAll() && term.Names == nil && term.NotNames == nil {
		return NodeTerm{} // an empty term matches no node
	}
	return term
}

func (d decoder) podTerm(c cursor) PodTerm {
	return PodTerm{
		Selector: d.selector(c.get("labelSelector")), TopologyKey: c.get("topologyKey").textOr(""),
		Namespaces: c.get("namespaces").texts(), NamespaceSelector: d.selector(c.get("namespaceSelector")),
		MatchKeys: c.get("matchLabelKeys").texts(), MismatchKeys: c.get("mismatchLabelKeys").texts(),
	}
}

func decodeTaint(c cursor) Taint {
	return Taint{c.get("key").text(), c.get("value").text(), c.get("effect").text()}
}
