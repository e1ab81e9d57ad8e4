package scheduler

import "github.com/rollcast/rollcast/internal/sim/engine"

var untoleratedTaint = &Cause{Phrase: "with untolerated taint %s", Below: "tolerations"}

// taintToleration models the TaintToleration plugin.
func taintToleration(pod *engine.Pod, node *engine.Node) Refusal {
	if node.IsPlain {
		return fits
	}
	spec := pod.Template.App.Template
	if taint := node.UntoleratedTaint(&spec.Placement); taint != nil {
		return Refusal{Cause: untoleratedTaint, Detail: taint.String(), Field: &spec.At}
	}
	return fits
}
