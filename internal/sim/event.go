package sim

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
)

// refusal is why kubectl would not do it.
func (p *play) refusal(e whatif.Event) error {
	f := p.fleet
	var why string
	switch {
	case (e.Verb == whatif.Pause || e.Verb == whatif.Resume) && f.spec.Kind != manifest.Deployment:
		why = "only a Deployment can be paused"
	case e.Verb == whatif.Scale && f.spec.Kind == manifest.DaemonSet:
		why = "a DaemonSet runs one pod on each node and cannot be scaled; use --node-count"
	case (e.Verb == whatif.Restart && !p.implicit || e.Verb == whatif.Undo) && f.paused:
		why = fmt.Sprintf("kubectl refuses to %s a paused Deployment; resume it first, or change the template with apply=FILE", e.Verb)
	case e.Verb == whatif.Undo && len(p.history) < 2:
		why = "there is no earlier revision to go back to; put a restart or apply before it"
	default:
		return nil
	}
	return fmt.Errorf("%s at %s on %s: %s", e.Verb, words.Seconds(e.At), f.spec.ID(), why)
}

// perform does an event to the fleet, and returns what it changed.
func (p *play) perform(e whatif.Event) string {
	f := p.fleet
	switch e.Verb {
	case whatif.Restart:
		p.restarts++
		p.adoptTemplate(f.revision(f.spec, p.restarts))
		return "the pod template changes"
	case whatif.Apply:
		return p.apply(e.Spec)
	case whatif.Scale:
		from := f.spec.Replicas
		f.spec.Replicas = e.Replicas
		return fmt.Sprintf("replicas go from %d to %d", from, e.Replicas)
	case whatif.Pause, whatif.Resume:
		if f.paused == (e.Verb == whatif.Pause) {
			return "no change: it is already so"
		}
		if p.setPaused(e.Verb == whatif.Pause); f.paused {
			return "rollout steps stop; scaling does not"
		}
		return "rollout steps go on"
	case whatif.Undo:
		previous := p.history[len(p.history)-2]
		template := *f.spec.Workload
		template.Template = previous.shape.app.Template
		f.spec.Workload, f.spec.App = &template, previous.shape.app
		p.adoptTemplate(previous)
		return fmt.Sprintf("the template of v%d is written back", previous.number)
	default:
		return "there is no pod yet"
	}
}

// apply acts as `kubectl apply` does: the restart stamp and a pause stay, as the file does not mention them.
func (p *play) apply(spec whatif.Spec) string {
	f, before := p.fleet, p.spec
	if !spec.Workload.Replicas.Written && !before.Workload.Replicas.Written {
		spec.Replicas = before.Replicas
	}
	f.spec = spec
	var changes []string
	if rev := f.revision(spec, f.latest.restarts); rev != f.latest {
		changes = append(changes, "the pod template changes")
		defer p.adoptTemplate(rev) // after any pause in the same file
	}
	if spec.Replicas != before.Replicas {
		changes = append(changes, fmt.Sprintf("replicas go from %d to %d", before.Replicas, spec.Replicas))
	}
	if spec.Paused.Written && spec.Paused.Value != f.paused {
		p.setPaused(spec.Paused.Value)
		changes = append(changes, fmt.Sprintf("paused is %t", f.paused))
	}
	if len(changes) == 0 {
		return "the pod template is the same, so no rollout starts"
	}
	return words.List(changes, len(changes))
}

func (p *play) setPaused(paused bool) {
	if p.paused = paused; !paused {
		p.controller.(*deployment).restartClock()
		p.adoptTemplate(p.latest)
	}
}

// adoptTemplate makes a revision the latest. One applied during a pause enters the history on resuming.
func (p *play) adoptTemplate(rev *revision) {
	f := p.fleet
	if f.latest != rev {
		f.latest, f.outgoing = rev, nil
		f.waves.restart()
	}
	if !f.paused {
		p.history = append(without(p.history, rev), rev)
	}
}
