package whatif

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

	Promote     = "promote"
	PromoteFull = "promote-full"
	Abort       = "abort"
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
		event.File = value
		if value == "" {
			return Event{}, errors.New("apply needs a file, as in apply=new.yaml")
		}
	case Scale:
		replicas, err := strconv.ParseUint(value, 10, 31)
		event.Replicas = int(replicas)
		if err != nil {
			return Event{}, errors.New("scale needs a whole number of replicas, as in scale=5")
		}
	case Restart, Pause, Resume, Undo, Create, Promote, PromoteFull, Abort:
		if hasValue {
			return Event{}, fmt.Errorf("%s takes no value", verb)
		}
	default:
		return Event{}, fmt.Errorf("there is no event %q; %s", verb,
			words.Suggest(verb, []string{Restart, Apply + "=FILE", Scale + "=N", Pause, Resume, Undo, Create, Promote, PromoteFull, Abort}))
	}
	return event, nil
}

// NeedsSteps reports whether it is only for an Argo Rollout.
func (e Event) NeedsSteps() bool {
	return e.Verb == Promote || e.Verb == PromoteFull || e.Verb == Abort
}

// Command is the kubectl command that the event stands for.
func (e Event) Command(w *manifest.Workload) string {
	switch e.Verb {
	case Apply:
		return "kubectl apply -f " + e.File
	case Create:
		return "kubectl apply (a first install)"
	case Scale:
		return fmt.Sprintf("kubectl scale --replicas=%d", e.Replicas)
	}
	switch {
	case w.Argo == nil:
		return "kubectl rollout " + e.Verb
	case e.Verb == Restart: // the plugin's own restart deletes pods, and takes no step
		return "kubectl argo rollouts set image"
	case e.Verb == Resume:
		return "kubectl patch (paused: false)"
	default:
		return "kubectl argo rollouts " + strings.Replace(e.Verb, "-full", " --full", 1)
	}
}
