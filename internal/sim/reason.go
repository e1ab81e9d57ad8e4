package sim

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// completion says why a rollout counts as complete.
func (f *fleet) completion() string {
	text := fmt.Sprintf("%d of %d pods are updated and available", f.latest.available, f.spec.Replicas)
	if f.spec.Kind == manifest.StatefulSet {
		text = fmt.Sprintf("%d of %d pods are updated, and all are ready", f.latest.count, f.spec.Replicas)
	}
	if f.serving < f.ready {
		text += fmt.Sprintf(", but only %d can serve", f.serving)
	}
	return text
}

func (f *fleet) pauseNote() string {
	then := "On resume, the new template rolled out."
	if f.paused {
		then = "On resume, the new template rolls out."
	}
	return fmt.Sprintf("%s of the old template appeared during the pause. A pause stops rollouts and not scaling, an autoscaler's included, "+
		"and scaling uses the replica sets that already exist. %s", words.Count(f.scaledWhilePaused, "pod"), then)
}

// reason says in one sentence why a rollout is not complete.
func (f *fleet) reason(outcome result.Outcome) string {
	old := f.count - f.latest.count
	switch {
	case outcome == result.Paused && old == 0:
		return "The Deployment is paused, so the next template change will not roll out until it is resumed."
	case outcome == result.Paused:
		return fmt.Sprintf("The Deployment is paused, so %s %s the old template until it is resumed.",
			words.Count(old, "pod"), words.Plural(old, "keeps", "keep"))
	case f.spec.Strategy.Value == manifest.OnDelete:
		return "The update strategy is OnDelete, so a pod gets the new template only when something else deletes it."
	}
	if obstacle := f.obstacle(); obstacle != "" {
		return obstacle + "."
	}
	if d, ok := f.controller.(*deployment); ok && d.timedOut {
		if f.terminating > 0 && f.latest.count == 0 {
			return fmt.Sprintf("The old pods take longer to stop than the progress deadline of %ds.", f.spec.Deadline.Value)
		}
		return fmt.Sprintf("A new pod takes %s to get ready, which is longer than the progress deadline of %ds.",
			words.Seconds(f.life(f.latest.shape, f.pace).FirstReady()), f.spec.Deadline.Value)
	}
	return "The controller has nothing left that it may do."
}

// obstacle names what keeps the fleet's pods from becoming available, or is empty.
func (f *fleet) obstacle() string {
	var broken, unplaced *pod
	for _, p := range f.members {
		switch {
		case !p.active() || p.available:
		case !p.started:
			if unplaced == nil || p.revision == f.latest {
				unplaced = p
			}
		case f.life(p.shape, f.pace).Trouble != "":
			if broken == nil || p.revision == f.latest {
				broken = p
			}
		}
	}
	switch {
	case broken != nil:
		return f.brokenPod(broken)
	case unplaced != nil:
		verdict, _ := f.whyUnplaced(unplaced)
		return fmt.Sprintf("Pod %s cannot be placed (%s)", unplaced.name, verdict)
	case f.refusal == nil:
		return ""
	case f.useOf(f.refusal).used+f.refusal.Cost(f.latest.shape.app.Template) <= f.refusal.Hard.Value:
		return fmt.Sprintf("ResourceQuota %q refused so many pods that the controller's retry back-off outlasts the deadline, "+
			"though there is room now; keep maxSurge within the quota", f.refusal.Name)
	default:
		return "A new pod is refused with \"exceeded quota\": " + f.quotaReason(f.refusal, f.latest)
	}
}

func (f *fleet) brokenPod(p *pod) string {
	life := f.life(p.shape, f.pace)
	switch {
	case f.spec.Kind == manifest.StatefulSet && p.revision != f.latest:
		return fmt.Sprintf("The StatefulSet waits for pod %s of the broken revision, and will not replace it until it is deleted by hand", p.name)
	case life.FlapsEvery > 0 && f.spec.Kind == manifest.Deployment:
		return "New pods never stay ready for minReadySeconds, and each spell of readiness resets the progress deadline: " + life.Trouble
	case p.revision != f.latest:
		return "Pods of an earlier revision never get ready: " + life.Trouble
	default:
		return "New pods never get ready: " + life.Trouble
	}
}
