package rules

import (
	"fmt"
	"math"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var deadlineTooShort = Rule{
	ID: "deadline-too-short", Severity: result.Error, check: checkDeadlineTooShort,
	Doc: Doc{
		Summary: "A healthy rollout is reported as failed.",
		Symptoms: []string{
			"error: deployment \"web\" exceeded its progress deadline",
			"ProgressDeadlineExceeded",
		},
		Why: "The deadline counts from the last progress, and nothing progresses while a pod starts. Kubernetes carries on " +
			"regardless, but kubectl, Helm and Argo CD report a failure, and may roll back.",
		Fires: "A Deployment's pod takes longer to get ready than progressDeadlineSeconds. It is a warning if only times " +
			"measured from Pods say so.",
		Quiet: "Only the whole rollout is longer, since each ready pod resets the clock; or the Deployment is paused.",
		Fix:   "Set the deadline above the time to get ready plus the image pull plus the time to get a new node.",
	},
}

// provisioningAllowance covers an image pull and a new node.
const provisioningAllowance = 300

func checkDeadlineTooShort(p *pass) {
	for w := range p.rollouts() {
		if !w.Descriptor().HasDeadline || w.Paused.Value || w.Deadline.Value <= 0 {
			continue
		}
		ready := p.pod(w).ReadyTime()
		if ready <= float64(w.Deadline.Value) || math.IsInf(ready, 1) {
			continue
		}
		f := p.report(&w.Object, w.Deadline.Place, "pods of %s take %s to get ready, so every rollout is reported as failed after %s",
			name(&w.Object), words.Seconds(ready), words.Seconds(float64(w.Deadline.Value)))
		if declared := kubelet.PodOn(p.Cluster, w.App.AsDeclared()); declared.ReadyTime() <= float64(w.Deadline.Value) {
			f.Severity = result.Warning
			f.Message = fmt.Sprintf("pods of %s were measured to take up to %s to get ready, so a rollout may be reported as failed after %s",
				name(&w.Object), words.Seconds(ready), words.Seconds(float64(w.Deadline.Value)))
		}
		deadline := max(int(math.Ceil((ready+provisioningAllowance)/60)*60), w.MinReady.Value+provisioningAllowance)
		setting(f, w.Deadline).readyTime(w).help("set progressDeadlineSeconds: %d", deadline).fixDeadline(w, deadline, "a broken release is reported later")
	}
}

// readyTime points at what makes a pod slow to get ready.
func (f *finding) readyTime(w *cluster.Workload) *finding {
	for _, c := range w.Template.Containers {
		if startup := w.App.Times(c).Startup; startup.Written {
			f.label(startup.Place, "start time %s", startup)
		}
		for _, probe := range []*manifest.Probe{c.Startup, c.Readiness} {
			if probe != nil && probe.Delay.Value > 0 {
				f.label(probe.Delay.Place, "not ready before this")
			}
		}
	}
	return f
}
