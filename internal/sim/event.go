package sim

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// The verbs of events.
const (
	Restart = "restart"
	Apply   = "apply"
	Scale   = "scale"
	Pause   = "pause"
	Resume  = "resume"
	Undo    = "undo"
	Create  = "create"
)

// Event is something done to a workload at a time.
type Event struct {
	At   float64
	Verb string
	// Replicas is for Scale. File is for Apply, and Spec is what that file holds.
	Replicas int
	File     string
	Spec     Spec
}

// ParseEvent reads TIME:EVENT. The caller fills in the Spec of an Apply.
func ParseEvent(text string) (Event, error) {
	when, what, timed := strings.Cut(text, ":")
	if !timed {
		return Event{}, errors.New("write it as TIME:EVENT, such as 30s:pause")
	}
	at, err := config.ParseSeconds(when)
	if err != nil {
		return Event{}, err
	}
	verb, value, hasValue := strings.Cut(strings.TrimSpace(what), "=")
	event := Event{At: at, Verb: verb}
	switch verb {
	case Apply:
		if event.File = value; value == "" {
			return Event{}, errors.New("apply needs a file, as in apply=new.yaml")
		}
	case Scale:
		replicas, err := strconv.ParseUint(value, 10, 31)
		if event.Replicas = int(replicas); err != nil {
			return Event{}, errors.New("scale needs a whole number of replicas, as in scale=5")
		}
	case Restart, Pause, Resume, Undo, Create:
		if hasValue {
			return Event{}, fmt.Errorf("%s takes no value", verb)
		}
	default:
		return Event{}, fmt.Errorf("there is no event %q; %s", verb,
			words.Suggest(verb, []string{Restart, Apply + "=FILE", Scale + "=N", Pause, Resume, Undo, Create}))
	}
	return event, nil
}

// Command is the kubectl command that the event stands for.
func (e Event) Command() string {
	switch e.Verb {
	case Apply:
		return "kubectl apply -f " + e.File
	case Create:
		return "kubectl apply (a first install)"
	case Scale:
		return fmt.Sprintf("kubectl scale --replicas=%d", e.Replicas)
	default:
		return "kubectl rollout " + e.Verb
	}
}

// refusal is why kubectl would not do it.
func (p *play) refusal(e Event) error {
	f := p.fleet
	var why string
	switch {
	case (e.Verb == Pause || e.Verb == Resume) && f.spec.Kind != manifest.Deployment:
		why = "only a Deployment can be paused"
	case e.Verb == Scale && f.spec.Kind == manifest.DaemonSet:
		why = "a DaemonSet runs one pod on each node and cannot be scaled; use --node-count"
	case (e.Verb == Restart && !p.implicit || e.Verb == Undo) && f.paused:
		why = fmt.Sprintf("kubectl refuses to %s a paused Deployment; resume it first, or change the template with apply=FILE", e.Verb)
	case e.Verb == Undo && len(p.history) < 2:
		why = "there is no earlier revision to go back to; put a restart or apply before it"
	default:
		return nil
	}
	return fmt.Errorf("%s at %s on %s: %s", e.Verb, words.Seconds(e.At), f.spec.ID(), why)
}

// perform does an event to the fleet, and returns what it changed.
func (p *play) perform(e Event) string {
	f := p.fleet
	switch e.Verb {
	case Restart:
		p.restarts++
		p.adoptTemplate(f.revision(f.spec, p.restarts))
		return "the pod template changes"
	case Apply:
		return p.apply(e.Spec)
	case Scale:
		from := f.spec.Replicas
		f.spec.Replicas = e.Replicas
		return fmt.Sprintf("replicas go from %d to %d", from, e.Replicas)
	case Pause, Resume:
		if f.paused == (e.Verb == Pause) {
			return "no change: it is already so"
		}
		if p.setPaused(e.Verb == Pause); f.paused {
			return "rollout steps stop; scaling does not"
		}
		return "rollout steps go on"
	case Undo:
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
func (p *play) apply(spec Spec) string {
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
