package manifest

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/rollcast/rollcast/internal/document"
)

// Well-known node labels.
const (
	HostnameLabel = "kubernetes.io/hostname"
	ZoneLabel     = "topology.kubernetes.io/zone"
)

// Placement holds the conditions that a pod's node must meet. Preferences are left out.
type Placement struct {
	NodeName    document.Field[string]
	Tolerations []Toleration
	*Constraints
}

// Constraints are the conditions on labels. Pods that have none share an empty one, so it is never changed once it is read.
type Constraints struct {
	NodeSelector Selector
	// NodeAffinity is met when any one of its terms is.
	NodeAffinity           document.Field[[]NodeTerm]
	Affinity, AntiAffinity []PodTerm
	Spread                 []Spread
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
	TopologyKey document.Field[string]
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
	return !p.NodeAffinity.Written || anyTermMatches(p.NodeAffinity.Value, name, nodeLabels)
}

// NodeRules is the same text for two placements only if they select the same labels and tolerate the same taints.
func (p *Placement) NodeRules() string {
	text := fmt.Sprint(p.NodeSelector.String(), p.NodeAffinity.Written)
	for _, term := range p.NodeAffinity.Value {
		text += fmt.Sprintf("(%s %q %q)", term.Labels.String(), term.Names, term.NotNames)
	}
	for _, t := range p.Tolerations {
		text += fmt.Sprintf("(%q %q %q %t)", t.Key, t.Value, t.Effect, t.AnyValue)
	}
	return text
}

func anyTermMatches(terms []NodeTerm, name string, nodeLabels map[string]string) bool {
	return slices.ContainsFunc(terms, func(t NodeTerm) bool {
		return t.Labels.Matches(nodeLabels) && (t.Names == nil || slices.Contains(t.Names, name)) && !slices.Contains(t.NotNames, name)
	})
}

// SelectsBy reports whether the node selector or affinity asks for a label whose key starts so.
func (p *Placement) SelectsBy(prefix string) bool {
	asks := func(s Selector) bool {
		return !s.SelectsNone() && slices.ContainsFunc(s.Requirements(), func(r labels.Requirement) bool {
			isPositive := r.Operator() != selection.NotIn && r.Operator() != selection.DoesNotExist
			return isPositive && strings.HasPrefix(r.Key(), prefix)
		})
	}
	return asks(p.NodeSelector) || slices.ContainsFunc(p.NodeAffinity.Value, func(term NodeTerm) bool { return asks(term.Labels) })
}

// PinnedToOneNode reports whether the manifest allows only a single node.
func (p *Placement) PinnedToOneNode() bool {
	oneHost := func(s Selector) bool {
		_, exact := s.onlyHost()
		return exact
	}
	terms := p.NodeAffinity.Value
	return p.NodeName.Written || oneHost(p.NodeSelector) ||
		len(terms) == 1 && (oneHost(terms[0].Labels) || len(terms[0].Names) == 1)
}

const required = "requiredDuringSchedulingIgnoredDuringExecution"

func (d decoder) placement(spec document.Cursor) Placement {
	tolerations := make([]Toleration, 0, 4)
	for c := range spec.Get("tolerations").Items() {
		tolerations = append(tolerations, Toleration{Taint: decodeTaint(c), AnyValue: c.Get("operator").Text() == "Exists"})
	}
	return Placement{
		NodeName:    spec.Get("nodeName").TextOr(""),
		Tolerations: d.lastPod.tolerations(d.object.Kind, tolerations),
		Constraints: d.constraints(spec),
	}
}

var noConstraints Constraints

func (d decoder) constraints(spec document.Cursor) *Constraints {
	var p Constraints
	if selector := spec.Get("nodeSelector"); selector.Written() {
		p.NodeSelector = equalitySelector(selector)
	}
	if affinity := spec.Get("affinity"); affinity.Written() {
		p.NodeAffinity = d.nodeTerms(affinity.Get("nodeAffinity", required, "nodeSelectorTerms"))
		for term := range affinity.Get("podAffinity", required).Items() {
			p.Affinity = append(p.Affinity, d.affinityTerm(term))
		}
		for term := range affinity.Get("podAntiAffinity", required).Items() {
			p.AntiAffinity = append(p.AntiAffinity, d.affinityTerm(term))
		}
	}
	for c := range spec.Get("topologySpreadConstraints").Items() {
		if c.Get("whenUnsatisfiable").Text() != "ScheduleAnyway" {
			p.Spread = append(p.Spread, Spread{
				PodTerm: d.podTerm(c), MaxSkew: max(c.Get("maxSkew").IntOr(1).Value, 1), MinDomains: c.Get("minDomains").IntOr(1).Value,
				HonourAffinity: c.Get("nodeAffinityPolicy").Text() != "Ignore", HonourTaints: c.Get("nodeTaintsPolicy").Text() == "Honor",
			})
		}
	}
	return sharedIfZero(p, &noConstraints)
}

func (d decoder) nodeTerms(c document.Cursor) document.Field[[]NodeTerm] {
	terms := document.Field[[]NodeTerm]{Place: c.Place()}
	for term := range c.Items() {
		terms.Value = append(terms.Value, d.nodeTerm(term))
	}
	return terms
}

func (d decoder) nodeTerm(c document.Cursor) NodeTerm {
	term := NodeTerm{Labels: d.withExpressions(everythingAt(c), c.Get("matchExpressions"))}
	for field := range c.Get("matchFields").Items() {
		if field.Get("operator").Text() == "NotIn" {
			term.NotNames = append(term.NotNames, field.Get("values").Texts()...)
		} else {
			term.Names = append(term.Names, field.Get("values").Texts()...)
		}
	}
	if term.Labels.SelectsAll() && term.Names == nil && term.NotNames == nil {
		return NodeTerm{} // an empty term matches no node
	}
	return term
}

func (d decoder) affinityTerm(c document.Cursor) PodTerm {
	term := d.podTerm(c)
	if !d.keeps(affinityLabelKeys) {
		term.MatchKeys = nil
		term.MismatchKeys = nil
	}
	return term
}

func (d decoder) podTerm(c document.Cursor) PodTerm {
	return PodTerm{
		Selector: d.selector(c.Get("labelSelector")), TopologyKey: c.Get("topologyKey").TextOr(""),
		Namespaces: c.Get("namespaces").Texts(), NamespaceSelector: d.selector(c.Get("namespaceSelector")),
		MatchKeys: c.Get("matchLabelKeys").Texts(), MismatchKeys: c.Get("mismatchLabelKeys").Texts(),
	}
}

func decodeTaint(c document.Cursor) Taint {
	return Taint{Key: c.Get("key").Text(), Value: c.Get("value").Text(), Effect: c.Get("effect").Text()}
}
