package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var invalidField = Rule{
	ID: "invalid-field", Severity: result.Error, check: checkInvalidField,
	Doc: Doc{
		Summary: "The API server would reject a field.",
		Symptoms: []string{
			"The Deployment \"web\" is invalid: ... Invalid value",
			"cannot unmarshal string into Go struct field",
			"no matches for kind \"PodDisruptionBudget\" in version \"policy/v1beta1\"",
		},
		Why: "The apply fails, and the cluster keeps running whatever it had. The figures for such an object assume the " +
			"nearest valid reading of it.",
		Fires: "A value has the wrong type, or a probe, hook, strategy, selector, budget or autoscaler has a value or a " +
			"combination that the API server refuses, or the apiVersion is gone from --kube-version.",
		Quiet: "A probe timing is 0, which takes the default; percentages merely round to 0; or the object was read from a " +
			"cluster, which has accepted it.",
		Fix: "Write the accepted value that the finding names.",
	},
}

func checkInvalidField(p *pass) { p.reportProblems(manifest.Rejected) }

// reportProblems reports what was noted while the manifests were read.
// mostStrays is how many unknown keys of one mapping are reported one by one. More have a single cause.
const mostStrays = 3

// straysOf lists the unknown keys that cannot be put right, by the path of their mapping.
func straysOf(object *manifest.Object) (strays map[string][]string) {
	for _, problem := range object.Problems {
		if problem.Verdict == manifest.Unknown && len(problem.Correction) == 0 {
			if strays == nil {
				strays = map[string][]string{}
			}
			strays[parentOf(problem)] = append(strays[parentOf(problem)], problem.At.Key())
		}
	}
	return strays
}

func parentOf(problem manifest.Problem) string {
	return strings.TrimSuffix(problem.At.Path, problem.At.Key())
}

func (p *pass) reportProblems(verdict manifest.Verdict) {
	for _, object := range p.Cluster.Set.Modelled() {
		strays := straysOf(object)
		for _, problem := range object.Problems {
			siblings := strays[parentOf(problem)]
			isOneOfMany := problem.Verdict == manifest.Unknown && len(siblings) > mostStrays && slices.Contains(siblings, problem.At.Key())
			if problem.Verdict != verdict || isOneOfMany && problem.At.Key() != siblings[0] {
				continue
			}
			f := p.report(object, problem.At, "%s: %s", name(object), problem.Message).help("%s", problem.Help)
			if problem.Harmless {
				f.Severity = result.Note
			}
			if isOneOfMany {
				f.note("nor has it %s, so a whole block may be in the wrong place", words.List(siblings[1:], mostStrays+2))
			}
			if edits := slices.Clone(problem.Correction); len(edits) > 0 {
				for i := range edits {
					edits[i].Object = object
				}
				f.correct(problem, edits)
			}
			for _, related := range problem.Related {
				if related.Written {
					f.label(related, "")
				} else {
					f.label(related, "%s is left at its default", related.Key())
				}
			}
		}
	}
}

func (f *finding) correct(problem manifest.Problem, edits []manifest.Edit) {
	summary := "remove " + problem.At.Key()
	tradeOff := "none: the object was rejected as it stood"
	topic := ""
	switch first := edits[0]; {
	case first.RenameTo != "":
		summary = fmt.Sprintf("rename %s to %s", problem.At.Key(), first.RenameTo)
	case len(edits) > 1:
		summary = fmt.Sprintf("move %s to %s", problem.At.Key(), first.Path)
	case first.Value != nil:
		summary = fmt.Sprintf("write %s: %#v", document.Place{Path: first.Path}.Key(), first.Value)
	}
	if problem.Verdict == manifest.Unknown {
		tradeOff = "the value takes effect, where the default was in force"
	}
	if strings.Contains(edits[0].Path, "Probe") {
		topic = Probes
	} else if strings.Contains(edits[0].Path, "trategy") {
		topic = Strategy
	}
	f.fix(topic, summary, tradeOff, edits...)
}
