package rules

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var fieldIgnored = Rule{
	ID: "field-ignored", Severity: result.Warning, check: checkFieldIgnored,
	Doc: Doc{
		Summary: "A value is accepted and then dropped.",
		Symptoms: []string{
			"the field is missing from kubectl get -o yaml",
			"StatefulSet maxUnavailable not working",
		},
		Why: "Of a key that is written twice, kubectl keeps the last, and it lets a merge key (<<) overwrite the keys " +
			"above it. The API server drops a field whose feature gate is off. Neither gives an error.",
		Fires: "A key is duplicated or overwritten by a later merge key, or its feature gate is off by default in " +
			"--kube-version. It is only a note if both values are the same.",
		Quiet: "The gate is on, or a key overrides one that an earlier merge key brought in.",
		Fix:   "Remove the value that has no effect. If the cluster runs another release, say so with --kube-version.",
	},
}

func checkFieldIgnored(p *pass) { p.reportProblems(manifest.Dropped) }
