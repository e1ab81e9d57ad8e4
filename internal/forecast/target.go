package forecast

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// Target names a workload as [NAMESPACE/]KIND/NAME, NAMESPACE/NAME or NAME, or picks several by their labels.
type Target struct {
	text, namespace, kind, name string
	// Labels, if set, must match a workload's own labels laid over its pods'.
	Labels *manifest.Selector
}

// kindNamed finds the kind that kubectl would take a word for, among those that are forecast. It is empty for none.
func kindNamed(text string) string {
	text, _, _ = strings.Cut(strings.ToLower(text), ".") // deployment.apps
	for _, kind := range manifest.WorkloadKinds() {
		isMeant := text == kind.Resource || text == strings.ToLower(kind.Name) || text != "" && text == kind.ShortName
		if isMeant && !kind.HoldsRevision {
			return kind.Name
		}
	}
	return ""
}

// NamesKind reports whether a word is one of kubectl's names for a kind of workload.
func NamesKind(word string) bool { return kindNamed(word) != "" }

// ParseTarget reads the value of --workload.
func ParseTarget(text string) (*Target, error) {
	parts := strings.Split(text, "/")
	t := &Target{text: text, name: parts[len(parts)-1]}
	switch len(parts) {
	case 1:
	case 2:
		t.kind = kindNamed(parts[0])
		if t.kind == "" {
			t.namespace = parts[0]
		}
	default:
		t.namespace = parts[0]
		t.kind = kindNamed(parts[1])
		if t.kind == "" || len(parts) > 3 {
			return nil, fmt.Errorf("%q is not NAME or [NAMESPACE/]KIND/NAME, such as shop/deploy/web", text)
		}
	}
	return t, nil
}

// Namespace is the one that the target names, or empty.
func (t *Target) Namespace() string { return t.namespace }

// within gives the test of whether an object of a set is meant.
func (t *Target) within(set *manifest.Set) func(*manifest.Object) bool {
	labelled := map[*manifest.Object]bool{}
	for _, w := range set.Workloads {
		if t.Labels != nil {
			labels := map[string]string{}
			maps.Copy(labels, w.Template.Labels.Value)
			maps.Copy(labels, w.Labels)
			labelled[&w.Object] = t.Labels.Matches(labels)
		}
	}
	return func(o *manifest.Object) bool {
		return (t.Labels == nil || labelled[o]) && (t.text == "" || t.names(o))
	}
}

func (t *Target) names(o *manifest.Object) bool {
	return o.Name == t.name && kindNamed(o.Kind) != "" && (t.kind == "" || t.kind == o.Kind) && cluster.SameNamespace(t.namespace, o.Namespace)
}

// pick keeps the workloads that are meant. Those that a name means must all be variants of one.
func (t *Target) pick(workloads []*cluster.Workload, meant func(*manifest.Object) bool) ([]*cluster.Workload, error) {
	const mostListed = 40
	matching := slices.DeleteFunc(slices.Clone(workloads), func(w *cluster.Workload) bool { return !meant(&w.Object) })
	switch {
	case len(matching) == 0 && t.Labels != nil:
		return nil, NoMatch{fmt.Errorf("-l %s selects none of the %s", t.Labels, words.Count(len(workloads), "workload"))}
	case t.text == "":
		return matching, nil
	}
	if matched := distinct(matching, (*cluster.Workload).ID); len(matched) > 1 {
		return matching, fmt.Errorf("--workload %s could be %s; give one of these", t.text, words.List(matched, mostListed))
	} else if len(matched) == 1 {
		return matching, nil
	}
	if len(workloads) == 0 {
		return nil, NoMatch{fmt.Errorf("there is no workload %q: the input has none", t.text)}
	}
	names := distinct(workloads, func(w *cluster.Workload) string { return w.Name })
	hint := ""
	if nearest, likely := words.Nearest(t.name, names); likely && nearest == t.name {
		names = distinct(workloads, (*cluster.Workload).ID) // the kind or the namespace is what is wrong
	} else if likely {
		hint = " (did you mean " + nearest + "?)"
	}
	return nil, NoMatch{fmt.Errorf("there is no workload %q%s; the input has %s", t.text, hint, words.List(names, mostListed))}
}

func distinct(workloads []*cluster.Workload, name func(*cluster.Workload) string) []string {
	var names []string
	for _, w := range workloads {
		names = append(names, name(w))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
