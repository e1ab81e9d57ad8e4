package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// misfit is why a pod cannot go on a node. The zero value means that it can.
type misfit struct {
	// phrase follows a count of nodes, and takes the detail as its argument.
	phrase, detail string
	// field is the setting that is responsible, or the pod spec if that is to be found below it.
	field *manifest.Place
}

const (
	insufficient     = "with insufficient %s"
	untoleratedTaint = "with untolerated taint %s"
)

// place is worked out only when a cause is reported, since judging nodes is the hot path.
func (m misfit) place() manifest.Place {
	switch {
	case m.field == nil:
		return manifest.Place{}
	case m.phrase == insufficient:
		return m.field.Child("containers[].resources.requests." + m.detail)
	case m.phrase == untoleratedTaint:
		return m.field.Child("tolerations")
	}
	return *m.field
}

// fitting judges nodes for one pod.
type fitting struct {
	pod *pod
	// least caches each spread constraint's emptiest domain.
	least []int
}

func newFitting(p *pod) fitting {
	f := fitting{pod: p}
	for _, s := range p.shape.spreads {
		f.least = append(f.least, s.least())
	}
	return f
}

// misfit applies the filters in kube-scheduler's order, so that it names the cause that its event would.
func (f fitting) misfit(n *node) misfit {
	s := f.pod.shape
	if f.pod.home == nil {
		if m := n.refuses(s.app.Template); m.phrase != "" {
			return m
		}
	}
	for i, wanted := range s.hostPorts {
		if slices.ContainsFunc(n.ports, func(held manifest.Port) bool { return portsClash(wanted, held) }) {
			return misfit{"with host port %s taken", fmt.Sprint(wanted.Host.Value), &s.hostPorts[i].Host.Place}
		}
	}
	if m := n.lacks(s); m.phrase != "" {
		return m
	}
	return f.neighbourMisfit(n)
}

func (n *node) lacks(s *shape) misfit {
	if len(n.pods) >= n.mostPods {
		return misfit{"with no room for more %s", "pods", nil}
	}
	for _, r := range s.requests {
		if n.Allocatable != nil && r.amount > *n.roomFor(r) {
			return misfit{insufficient, r.resource, &s.app.At}
		}
	}
	return misfit{}
}

func (n *node) refuses(t *manifest.Template) misfit {
	switch taint := n.untolerated(&t.Placement); {
	case n.cordoned && !t.Tolerates(cluster.CordonTaint):
		return misfit{phrase: "%s", detail: "cordoned"}
	case taint != nil:
		return misfit{untoleratedTaint, taint.String(), &t.At}
	case n.NotReady:
		return misfit{phrase: "%s", detail: "not ready"}
	case n.assumed || t.Selects(n.Name, n.Labels):
		return misfit{}
	case !t.NodeSelector.SelectsNone() && !t.NodeSelector.Matches(n.Labels):
		return misfit{"not matching its %s", "nodeSelector", &t.NodeSelector.Place}
	case t.NodeName.Written:
		return misfit{"not matching its %s", "nodeName", &t.NodeName.Place}
	default:
		return misfit{"not matching its %s", "node affinity", &t.NodeAffinity.Place}
	}
}

// untolerated leaves out the taint that mirrors a cordon, since a run changes that.
func (n *node) untolerated(p *manifest.Placement) *manifest.Taint {
	for i, taint := range n.Taints {
		if taint.Key != cluster.CordonTaint.Key && !p.Tolerates(taint) {
			return &n.Taints[i]
		}
	}
	return nil
}

func portsClash(a, b manifest.Port) bool {
	anyAddress := func(p manifest.Port) bool { return p.HostIP == "" || p.HostIP == "0.0.0.0" }
	return a.Host.Value == b.Host.Value && a.Protocol == b.Protocol && (a.HostIP == b.HostIP || anyAddress(a) || anyAddress(b))
}

// neighbourMisfit judges the conditions on other pods. An assumed node meets those on a label that it lacks.
func (f fitting) neighbourMisfit(n *node) misfit {
	s := f.pod.shape
	for i, c := range s.spreads {
		domain, has := n.Labels[c.key]
		self := 0
		if slices.Contains(s.matchedBy, c.term) {
			self = 1
		}
		if !has && !n.assumed || has && c.active[domain]+self-f.least[i] > c.spread.MaxSkew {
			return misfit{"ruled out by its topology spread over %s", c.key, &s.app.Spread[i].TopologyKey.Place}
		}
	}
	for i, t := range s.affinity {
		domain, has := n.Labels[t.key]
		firstOfItsKind := len(t.placed) == 0 && slices.Contains(s.matchedBy, t)
		if !has && !n.assumed || has && t.placed[domain] == 0 && !firstOfItsKind {
			return misfit{"ruled out by its pod affinity on %s", t.key, &s.app.Affinity[i].TopologyKey.Place}
		}
	}
	for i, t := range s.antiAffinity {
		if domain, has := n.Labels[t.key]; has && t.placed[domain] > 0 {
			return misfit{"ruled out by its pod anti-affinity on %s", t.key, &s.app.AntiAffinity[i].TopologyKey.Place}
		}
	}
	for _, t := range s.matchedBy {
		if domain, has := n.Labels[t.key]; has && t.repelling[domain] > 0 {
			return misfit{"ruled out by another pod's anti-affinity on %s", t.key, &t.selector.Place}
		}
	}
	return misfit{}
}

// whyUnplaced words the scheduler's verdict on a Pending pod, and returns the field behind the commonest cause.
func (w *world) whyUnplaced(p *pod) (string, manifest.Place) {
	f, nodes := newFitting(p), w.nodes
	if p.home != nil {
		nodes = []*node{p.home}
	}
	counts, fields := map[string]int{}, map[string]manifest.Place{}
	for _, n := range nodes {
		if m := f.misfit(n); m.phrase != "" {
			cause := fmt.Sprintf(m.phrase, m.detail)
			counts[cause]++
			fields[cause] = m.place()
		}
	}
	causes := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	var field manifest.Place
	for i, cause := range causes {
		if field.File == nil {
			field = fields[cause]
		}
		causes[i] = fmt.Sprintf("%d %s", counts[cause], cause)
	}
	if len(causes) == 0 {
		return "there is no node", field
	}
	return fmt.Sprintf("0 of %s available: %s", words.Count(len(nodes), "node"), strings.Join(causes, ", ")), field
}
