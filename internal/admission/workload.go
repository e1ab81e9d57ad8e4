package admission

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/manifest"
)

// validWorkload adds what the API server would reject among the fields that forecasts read.
func validWorkload(w *manifest.Workload, version manifest.Version) {
	if w.Argo != nil {
		validArgoRollout(w, version)
		return
	}
	validPods(w, version)
	if validSettings := controllerSettings[w.Descriptor().Controller]; validSettings != nil {
		validSettings(w)
	}
}

// validPods checks what says how many pods there are, and what they are like.
func validPods(w *manifest.Workload, version manifest.Version) {
	w.RejectNegative(w.Replicas)
	w.RejectNegative(w.MinReady)
	validTemplate(w, version)
	kind := w.Descriptor()
	switch {
	case kind.Rolls():
		validSelector(w)
		oneOf(&w.Object, w.Template.RestartPolicy, "Always")
		if deadline := w.Template.ActiveDeadline; deadline.Written {
			w.Reject(deadline, "remove it", "the pods of a %s cannot have activeDeadlineSeconds", w.Kind)
		}
	case kind.Batch:
		oneOf(&w.Object, w.Template.RestartPolicy, "OnFailure", "Never")
	default:
		oneOf(&w.Object, w.Template.RestartPolicy, "Always", "OnFailure", "Never")
	}
}

// controllerSettings check the fields that tell each controller how to roll.
var controllerSettings = map[manifest.Controller]func(*manifest.Workload){
	manifest.DeploymentController:  validDeployment,
	manifest.StatefulSetController: validStatefulSet,
	manifest.DaemonSetController:   validDaemonSet,
}

func validSelector(w *manifest.Workload) {
	labels := w.Template.Labels
	switch {
	case !w.Selector.Written || w.Selector.SelectsAll():
		w.Reject(w.Selector.Place, "add selector.matchLabels with the labels of the pod template", "a %s needs a selector", w.Kind)
	case !w.Selector.SelectsNone() && !w.Selector.Matches(labels.Value):
		w.Reject(labels.Place, "give the template these labels: "+w.Selector.String(),
			"the selector does not match the template's own labels").With(w.Selector.Place)
	}
}

func validDeployment(w *manifest.Workload) {
	oneOf(&w.Object, w.Strategy, manifest.RollingUpdate, manifest.Recreate)
	w.RejectNegative(w.Deadline)
	if w.Deadline.Value <= w.MinReady.Value {
		deadlineBelowMinReady(w)
	}
	if w.Strategy.Value == manifest.Recreate {
		noRollingBlock(w)
		return
	}
	validCount(&w.Object, w.MaxSurge, false)
	validCount(&w.Object, w.MaxUnavailable, true)
	notBothZero(w)
}

func deadlineBelowMinReady(w *manifest.Workload) {
	at, other := writtenFirst(w.Deadline.Place, w.MinReady.Place)
	w.Reject(at, fmt.Sprintf("set progressDeadlineSeconds above %d plus the time a pod takes to get ready", w.MinReady.Value),
		"progressDeadlineSeconds %d must be above minReadySeconds %d", w.Deadline.Value, w.MinReady.Value).With(other)
}

func validStatefulSet(w *manifest.Workload) {
	oneOf(&w.Object, w.Strategy, manifest.RollingUpdate, manifest.OnDelete)
	oneOf(&w.Object, w.PodManagement, manifest.OrderedReady, manifest.Parallel)
	w.RejectNegative(w.Partition)
	w.RejectNegative(w.FirstOrdinal)
	validCount(&w.Object, w.MaxUnavailable, true)
	if w.MaxUnavailable.Value.Number == 0 {
		w.Reject(w.MaxUnavailable.Place, "write 1", "a StatefulSet's maxUnavailable cannot be 0, as it has no surge")
	}
	if w.Strategy.Value == manifest.OnDelete {
		noRollingBlock(w)
	}
}

func validDaemonSet(w *manifest.Workload) {
	oneOf(&w.Object, w.Strategy, manifest.RollingUpdate, manifest.OnDelete)
	if w.Strategy.Value != manifest.RollingUpdate {
		return
	}
	validCount(&w.Object, w.MaxSurge, true)
	validCount(&w.Object, w.MaxUnavailable, true)
	notBothZero(w)
	if w.MaxSurge.Value.Number > 0 && w.MaxUnavailable.Value.Number > 0 {
		w.Reject(w.MaxSurge.Place, "set maxUnavailable: 0 to surge, or remove maxSurge",
			"a DaemonSet cannot have maxSurge %s beside maxUnavailable %s", w.MaxSurge.Value, w.MaxUnavailable.Value).
			With(w.MaxUnavailable.Place).Correct(w.MaxUnavailable.Place, 0)
	}
}

func notBothZero(w *manifest.Workload) {
	if w.MaxSurge.Value.Number == 0 && w.MaxUnavailable.Value.Number == 0 {
		w.Reject(w.MaxUnavailable.Place, "set maxSurge: 1 to keep every pod serving, or maxUnavailable: 1 to roll in place",
			"maxSurge and maxUnavailable cannot both be 0: no pod could be added or removed").With(w.MaxSurge.Place)
	}
}

func noRollingBlock(w *manifest.Workload) {
	if w.Rolling.Written {
		w.Reject(w.Rolling, "remove the rollingUpdate block, or set type: RollingUpdate",
			"rollingUpdate is not allowed under type %s", w.Strategy.Value).With(w.Strategy.Place).Correct(w.Rolling, nil)
	}
}
