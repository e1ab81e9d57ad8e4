package status

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
)

// heldByArgo finds why an Argo Rollout's controller does nothing.
func (r rollout) heldByArgo() *trouble {
	status := r.status().Argo
	command := func(verb string) string { return kubectl(&r.Object, "argo rollouts %s %s", verb, r.Name) }
	switch {
	case r.status().Unobserved:
		return nil
	case status.Invalid.True:
		return troubled(refused, "its controller refuses its spec").because("%s", clip(status.Invalid.Message)).
			advise("Mend what the message names. Until then nothing moves.")
	case status.Aborted:
		return troubled(aborted, "it is aborted, and goes back to its stable pods").because("%s", clip(status.Message)).
			advise("Apply a mended template, or the stable one. To try the same again, run %s.", command("retry rollout"))
	case r.Paused.Value:
		return troubled(paused, "it is paused").because("spec.paused is true, which also stops the progress deadline.").
			advise("Run %s.", command("promote"))
	case r.isInEndlessExperiment():
		return troubled(paused, "it waits to be promoted, as its experiment has no end").
			advise("Run %s to go on, or %s to go back.", command("promote"), command("abort"))
	case status.PauseReason == "" || r.isInTimedPause():
		return nil
	default:
		return troubled(paused, "it waits to be promoted, with %d of %d pods updated", r.status().Updated, r.wanted).
			because("Its pause condition is %s, which has no end.", status.PauseReason).
			advise("Run %s to go on, or %s to go back.", command("promote"), command("abort"))
	}
}

func (r rollout) isInEndlessExperiment() bool {
	at := r.status().Argo.Step
	return at < len(r.Argo.Steps) && r.Argo.Steps[at].Kind == manifest.ExperimentStep && r.Argo.Steps[at].NeverEnds()
}

// isInTimedPause is false in the pause that an inconclusive analysis makes, which is at no pause step.
func (r rollout) isInTimedPause() bool {
	status := r.status().Argo
	if status == nil || status.PauseReason == "" || status.Step == len(r.Argo.Steps) {
		return false
	}
	step := r.Argo.Steps[status.Step]
	return step.Kind == manifest.PauseStep && !step.NeverEnds() && status.PauseReason != "InconclusiveAnalysisRun"
}

// addSteps says how far through its steps an Argo Rollout is.
func (r rollout) addSteps(present *sim.Present) {
	status := r.status()
	switch {
	case status.CurrentRevision == "":
		return
	case status.CurrentRevision == r.LatestRevision():
		present.Stable = new("")
	case r.PodsUnseen():
		present.Stable = new(oldRevision)
	default:
		present.Stable = new(oldRevision + status.CurrentRevision)
	}
	if !status.Unobserved {
		present.Step = status.Argo.Step
	}
	if !status.Unobserved && r.isInTimedPause() {
		present.StepFor = r.judge.since(status.Argo.PausedAt)
	}
}
