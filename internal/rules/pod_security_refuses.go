package rules

import (
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/result"
)

var podSecurityRefuses = Rule{
	ID: "pod-security-refuses", Severity: result.Error, check: checkPodSecurityRefuses,
	Doc: Doc{
		Summary: "The namespace's Pod Security level refuses every pod.",
		Symptoms: []string{
			"Error creating: pods \"web-...\" is forbidden: violates PodSecurity \"restricted:latest\"",
			"the Deployment is created with a warning, and stays at 0 pods",
		},
		Why: "The level is enforced on pods and not on workloads, so the apply succeeds. Pods that are older than the label keep " +
			"running, and are not replaced.",
		Fires: "A Namespace in the input enforces baseline or restricted, and a pod template breaks that level.",
		Quiet: "The label only warns or audits, the Namespace is not in the input, or running Pods show that a webhook mends the template.",
		Fix:   "Set what the finding lists, if the application can run so. If not, lower the namespace's level.",
		Example: `securityContext:                 # of each container
  runAsNonRoot: true
  allowPrivilegeEscalation: false
  capabilities: {drop: [ALL]}
  seccompProfile: {type: RuntimeDefault}`,
	},
}

func checkPodSecurityRefuses(p *pass) {
	if len(p.Cluster.Set.Namespaces) == 0 {
		return
	}
	for _, w := range p.Cluster.Workloads {
		refusal := p.Cluster.Admit(w, w.Template).Refusal
		if refusal == nil || refusal.Cause != cluster.BreaksPodSecurity || !makesPods(w) {
			continue
		}
		level := refusal.Resources[0]
		f := p.report(&w.Object, refusal.At, "no pod of %s can be created: namespace %q enforces the %s level", name(&w.Object), refusal.By.Name, level).
			help("the level asks for %s", strings.Join(w.Template.AllBreaches().At(level).Wanted(), "; ")).
			needs("to know whether the application can run so")
		f.label(refusal.By.At, "enforces %s", level)
		f.about = append(f.about, refusal.By)
	}
}
