package forecast

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// withoutKind is what a forecast loses with each kind.
var withoutKind = map[string]string{
	"Node":                    "placement is not checked",
	manifest.PodKind:          "their start times, their troubles and the room that they take are not known",
	manifest.ReplicaSet:       "revisions are told apart by the Pods alone",
	"PodDisruptionBudget":     "every eviction is taken to be allowed",
	"HorizontalPodAutoscaler": "replica counts are taken as fixed",
	"ResourceQuota":           "no quota is taken to refuse a pod",
	"Event":                   "a probe's kill is told from a crash by exit code and age alone",
}

// omissions name what a cluster did not give, and what follows from that.
func omissions(omitted []result.Omission) []string {
	const mostNamed = 20
	type group struct{ cause, namespace, effect string }
	var order []group
	kinds := map[group][]string{}
	for _, o := range omitted {
		g := group{o.Cause, o.Namespace, cmp.Or(withoutKind[o.Kind], "they are left out")}
		if o.Cause == result.Absent {
			g = group{cause: o.Cause}
		}
		if kinds[g] == nil {
			order = append(order, g)
		}
		if name := plural(o.Kind); !slices.Contains(kinds[g], name) {
			kinds[g] = append(kinds[g], name)
		}
	}
	var sentences []string
	for _, g := range order {
		names, where := words.List(kinds[g], mostNamed), " across the cluster"
		if g.namespace != "" {
			where = " in namespace " + g.namespace
		}
		switch g.cause {
		case result.Absent:
			sentences = append(sentences, fmt.Sprintf("%s are not installed in the cluster.", names))
		case result.Forbidden:
			sentences = append(sentences, fmt.Sprintf("You may not list %s%s, so %s.", names, where, g.effect))
		default:
			sentences = append(sentences, fmt.Sprintf("The server failed to list %s%s, so %s.", names, where, g.effect))
		}
	}
	return sentences
}

func plural(kind string) string {
	if strings.HasSuffix(kind, "s") {
		return kind + "es"
	}
	return kind + "s"
}

// withOmissions adds to an error about something missing that the cluster withheld some kinds.
func (f *Forecaster) withOmissions(err error) error {
	if err == nil || f.Options.Live == nil {
		return err
	}
	withheld := slices.DeleteFunc(slices.Clone(f.Options.Live.Omitted), func(o result.Omission) bool { return o.Cause == result.Absent })
	for _, sentence := range omissions(withheld) {
		err = fmt.Errorf("%w\n%s", err, sentence)
	}
	return err
}
