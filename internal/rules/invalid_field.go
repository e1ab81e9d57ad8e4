package rules

import (
	"github.com/rollcast/rollcast/internal/manifest"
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
func (p *pass) reportProblems(verdict manifest.Verdict) {
	for _, object := range p.Set.Modelled() {
		for _, problem := range object.Problems {
			if problem.Verdict != verdict {
				continue
			}
			f := p.report(object, problem.At, "%s: %s", name(object), problem.Message).help("%s", problem.Help)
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
