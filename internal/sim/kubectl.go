package sim

import (
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
)

// commandGap is the least time between two kubectl commands, in which the controllers act on the first.
const commandGap = 0.2

// kubectl does a scenario's events to a workload.
type kubectl struct {
	run      *engine.Run
	workload *workload.Managed
	watch    *rolloutWatch
	// spec is the stored object, but for its replicas and its pause, which the workload's settings hold.
	spec whatif.Spec
	// implicit is set when the scenario has no events of its own.
	implicit bool

	restarts  int
	revisions map[templateID]*engine.Revision
	idOf      map[*engine.Revision]templateID
	// history holds the revisions that were rolled to, the latest last.
	history []*engine.Revision
}

// templateID tells pod templates apart. `kubectl rollout restart` stamps the template, and so makes another.
type templateID struct {
	fingerprint uint64
	restart     int
}

func newKubectl(run *engine.Run, w *workload.Managed, watch *rolloutWatch, scenario whatif.Scenario) *kubectl {
	first := templateID{fingerprint: scenario.Spec.Template.Fingerprint}
	return &kubectl{
		run:       run,
		workload:  w,
		watch:     watch,
		spec:      scenario.Spec,
		implicit:  len(scenario.Events) == 0,
		revisions: map[templateID]*engine.Revision{first: w.Latest},
		idOf:      map[*engine.Revision]templateID{w.Latest: first},
		history:   []*engine.Revision{w.Latest},
	}
}

func (k *kubectl) schedule(events []whatif.Event) {
	at := -commandGap
	for i, event := range events {
		at = max(event.At, at+commandGap)
		k.run.Clock.At(at, func() { k.command(event, i == len(events)-1) })
	}
}

func (k *kubectl) command(event whatif.Event, last bool) {
	if why := k.refusal(event); why != "" {
		k.run.Fail(fmt.Errorf("%s at %s on %s: %s", event.Verb, words.Seconds(event.At), k.spec.ID(), why))
		return
	}
	effect := k.perform(event)
	specChanged(k.run, k.workload)
	if k.watch.timeline != nil {
		k.watch.timeline.Command(event.Command(k.spec.Workload), effect)
	}
	if last {
		k.watch.startAfterCommand()
	}
}

// specChanged has the controller learn of a command, half a round trip later.
func specChanged(run *engine.Run, w *workload.Managed) { w.SpecChanged(run.Delays.Request / 2) }

// refusal is why kubectl would not do it, or empty.
func (k *kubectl) refusal(event whatif.Event) string {
	settings := &k.workload.Settings
	verb := event.Verb
	switch {
	case (verb == whatif.Pause || verb == whatif.Resume) && !settings.Kind.Pauses:
		return "only a Deployment or an Argo Rollout can be paused"
	case event.NeedsSteps() && k.workload.Promoter() == nil:
		return "only an Argo Rollout has steps to promote or abort"
	case verb == whatif.Scale && settings.Kind.OnEachNode:
		return "a DaemonSet runs one pod on each node and cannot be scaled; use --node-count"
	case (verb == whatif.Restart && !k.implicit || verb == whatif.Undo) && settings.Paused && settings.Argo == nil:
		return fmt.Sprintf("kubectl refuses to %s a paused Deployment; resume it first, or change the template with apply=FILE", verb)
	case verb == whatif.Undo && len(k.history) < 2:
		return "there is no earlier revision to go back to; put a restart or apply before it"
	default:
		return ""
	}
}

// perform changes the spec, and returns what it changed.
func (k *kubectl) perform(event whatif.Event) string {
	switch event.Verb {
	case whatif.Restart:
		k.restarts++
		k.rollTo(k.revision(k.restarts))
		return "the pod template changes"
	case whatif.Apply:
		return k.apply(event.Spec)
	case whatif.Scale:
		return k.scale(event.Replicas)
	case whatif.Promote, whatif.PromoteFull, whatif.Abort:
		return k.steer(event.Verb)
	case whatif.Pause, whatif.Resume:
		return k.pause(event.Verb == whatif.Pause)
	case whatif.Undo:
		return k.undo()
	default:
		return "there is no pod yet"
	}
}

func (k *kubectl) scale(replicas int) string {
	from := k.workload.Settings.Replicas
	k.workload.Settings.Replicas = replicas
	return fmt.Sprintf("replicas go from %d to %d", from, replicas)
}

func (k *kubectl) pause(paused bool) string {
	if k.workload.Settings.Paused == paused {
		return "no change: it is already so"
	}
	k.workload.Settings.Paused = paused
	if paused && k.workload.Settings.Argo != nil {
		return "steps and scaling stop"
	}
	if paused {
		return "rollout steps stop; scaling does not"
	}
	k.rollTo(k.workload.Latest)
	return "rollout steps go on"
}

// steer does a command of `kubectl argo rollouts`. A promotion also lifts spec.paused.
func (k *kubectl) steer(verb string) string {
	promoter := k.workload.Promoter()
	wasPaused := k.workload.Settings.Paused
	if verb != whatif.Abort && wasPaused {
		k.pause(false)
	}
	switch {
	case verb == whatif.Abort && promoter.Abort():
		return "the weight goes to 0, and stays there"
	case verb == whatif.PromoteFull && promoter.PromoteFull():
		return "every step is skipped"
	case verb == whatif.Promote && promoter.Promote(wasPaused):
		return "it goes on to the next step"
	case wasPaused && verb != whatif.Abort:
		return "rollout steps go on"
	default:
		return "no change: there is nothing to " + strings.TrimSuffix(verb, "-full")
	}
}

func (k *kubectl) undo() string {
	previous := k.history[len(k.history)-2]
	stored := k.spec.Clone()
	stored.Template = previous.Template.App.Template
	k.spec.Workload = stored
	k.spec.App = previous.Template.App
	k.rollTo(previous)
	return fmt.Sprintf("the template of v%d is written back", previous.Number)
}

// apply acts as `kubectl apply` does: the restart stamp, a pause and the replicas stay if the file does not mention them.
func (k *kubectl) apply(spec whatif.Spec) string {
	w := k.workload
	before := w.Settings
	keepsReplicas := !spec.Workload.Replicas.Written && !k.spec.Workload.Replicas.Written
	k.spec = spec
	w.Settings = workload.SettingsOf(spec.Workload, before.Replicas, k.run.State.Cluster.Options.Version)
	w.Settings.Paused = before.Paused

	var changes []string
	revision := k.revision(k.idOf[w.Latest].restart)
	if revision != w.Latest {
		changes = append(changes, "the pod template changes")
	}
	if !keepsReplicas && spec.Replicas != before.Replicas {
		changes = append(changes, k.scale(spec.Replicas))
	}
	if spec.Paused.Written && spec.Paused.Value != before.Paused {
		k.pause(spec.Paused.Value)
		changes = append(changes, fmt.Sprintf("paused is %t", spec.Paused.Value))
	}
	if revision != w.Latest {
		k.rollTo(revision) // after any pause in the same file
	}
	if len(changes) == 0 {
		return "the pod template is the same, so no rollout starts"
	}
	return words.List(changes, len(changes))
}

// revision finds the revision of the stored template with a restart stamp, or makes it.
func (k *kubectl) revision(restart int) *engine.Revision {
	id := templateID{fingerprint: k.spec.Template.Fingerprint, restart: restart}
	if known := k.revisions[id]; known != nil {
		return known
	}
	w := k.workload
	made := w.NewRevision(workload.NewTemplate(k.run.State, w.Pods.Workload, k.spec.Workload, k.spec.App, w.NextRevision()))
	k.revisions[id] = made
	k.idOf[made] = id
	return made
}

// rollTo makes a revision the latest. One applied during a pause enters the history on resuming.
func (k *kubectl) rollTo(revision *engine.Revision) {
	if k.workload.Latest != revision {
		k.workload.Latest = revision
		k.watch.waves.startOver()
	}
	if !k.workload.Settings.Paused {
		k.history = append(engine.Without(k.history, revision), revision)
	}
}
