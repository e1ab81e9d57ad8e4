package rules

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var unknownField = Rule{
	ID: "unknown-field", Severity: result.Error, check: checkUnknownField,
	Doc: Doc{
		Summary: "A key is misspelt, is at the wrong level, or is too new for the cluster.",
		Symptoms: []string{
			"strict decoding error: unknown field",
			"a setting has no effect",
		},
		Why: "kubectl rejects the object. Helm and other lenient clients drop the key, so that the default applies while " +
			"the manifest seems to say otherwise. The figures assume that it is dropped.",
		Fires: "A key of a workload or a PodDisruptionBudget is not in the Kubernetes schema at its place, or a field is newer " +
			"than the cluster's release.",
		Quiet: "The key is inside labels, annotations or a kind that is not modelled; or the object was read from a cluster, " +
			"which may be newer than rollcast.",
		Fix: "Correct the spelling, or move the key to the level that the finding names.",
		Example: `livenessProbe:
  httpGet: {path: /live, port: 8080}
  initialDelaySeconds: 30  # beside httpGet, not inside it`,
	},
}

func checkUnknownField(p *pass) { p.reportProblems(manifest.Unknown) }
