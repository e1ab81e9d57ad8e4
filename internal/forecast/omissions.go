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
	var formats []string
	kinds := map[string][]string{}
	for _, o := range omitted {
		format := omission(o)
		if kinds[format] == nil {
			formats = append(formats, format)
		}
		kinds[format] = append(kinds[format], plural(o.Kind))
	}
	for i, format := range formats {
		formats[i] = fmt.Sprintf(format, words.List(kinds[format], mostNamed))
	}
	return formats
}

// omission is a sentence with a gap for the kinds that it is true of.
func omission(o result.Omission) string {
	effect := cmp.Or(withoutKind[o.Kind], "they are left out")
	switch {
	case o.Cause == result.Absent:
		return "%s are not installed in the cluster."
	case o.Outside != nil:
		return "You may not list %s outside " + words.Plural(len(o.Outside), "namespace ", "namespaces ") + words.List(o.Outside, len(o.Outside)) +
			", so what runs elsewhere is left out, and the nodes look emptier than they are."
	case o.Namespace != "":
		return "You may not list %s in namespace " + o.Namespace + ", so " + effect + "."
	}
	return "You may not list %s, so " + effect + "."
}

func plural(kind string) string {
	if strings.HasSuffix(kind, "s") {
		return kind + "es"
	}
	return kind + "s"
}

// withOmissions adds to an error about something missing that the cluster withheld some kinds.
func (f *Forecaster) withOmissions(err error) error {
	if err == nil || f.cluster.Options.Live == nil {
		return err
	}
	withheld := slices.DeleteFunc(slices.Clone(f.cluster.Options.Live.Omitted), func(o result.Omission) bool { return o.Cause == result.Absent })
	for _, sentence := range omissions(withheld) {
		err = fmt.Errorf("%w\n%s", err, sentence)
	}
	return err
}

// Omissions words what a cluster did not give, for a command that makes no forecast.
func Omissions(omitted []result.Omission) []string { return omissions(omitted) }
