package admission

import "github.com/rollcast/rollcast/internal/manifest"

// validArgoRollout finds what Argo's controller refuses. The API server stores such a spec, and nothing moves.
func validArgoRollout(w *manifest.Workload, version manifest.Version) {
	judged := w.Clone()
	judged.Problems = nil
	if !w.Argo.WorkloadRef.Written {
		validPods(judged, version)
	}
	if !w.Strategy.Written {
		judged.Reject(w.Strategy.Place, "add strategy: {canary: {}} for a rolling update", "a Rollout needs strategy.canary or strategy.blueGreen")
	}
	if w.Deadline.Value <= w.MinReady.Value {
		deadlineBelowMinReady(judged)
	}
	if w.Strategy.Value == manifest.Canary {
		validCanary(judged)
	}
	excusePlaceholders(&judged.Object)
	if problem := judged.Rejection(); problem != nil {
		w.Invalidate(problem.At, problem.Help, "%s", problem.Message)
	}
}

func validCanary(w *manifest.Workload) {
	const addRouting = "remove it, or add trafficRouting"
	argo := w.Argo
	notBothZero(w)
	for _, step := range argo.Steps {
		switch step.Kind {
		case manifest.SetWeight:
			if weight := step.Size.Number; weight < 0 || weight > 100 {
				w.Reject(step.At, "write a weight from 0 to 100, or to maxTrafficWeight", "setWeight cannot be %d%% of the traffic", weight)
			}
		case manifest.SetCanaryScale, manifest.MatchTrafficWeight:
			if !argo.Switches {
				w.Reject(step.At, addRouting, "setCanaryScale needs trafficRouting")
			}
		default:
		}
	}
	switch {
	case !argo.Switches && argo.ScaleDownDelay.Written:
		w.Reject(argo.ScaleDownDelay.Place, addRouting, "a canary's scaleDownDelaySeconds needs trafficRouting")
	case !argo.Switches && argo.DynamicStableScale.Value:
		w.Reject(argo.DynamicStableScale.Place, addRouting, "dynamicStableScale needs trafficRouting")
	case argo.ScaleDownDelay.Written && argo.DynamicStableScale.Value:
		w.Reject(argo.ScaleDownDelay.Place, "remove one of them", "scaleDownDelaySeconds cannot go with dynamicStableScale")
	}
}
