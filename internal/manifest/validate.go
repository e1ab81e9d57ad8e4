package manifest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/words"
)

// Validate adds what the API server would reject among the fields that forecasts read.
func (w *Workload) Validate(version Version) {
	defer w.excusePlaceholders()
	w.notNegative(w.Replicas)
	w.notNegative(w.MinReady)
	w.validTemplate(version)
	if w.Rolls() {
		w.validSelector()
		w.oneOf(w.Template.RestartPolicy, "Always")
		if deadline := w.Template.ActiveDeadline; deadline.Written {
			w.reject(deadline, "remove it", "the pods of a %s cannot have activeDeadlineSeconds", w.Kind)
		}
	}
	switch w.Kind {
	case Deployment:
		w.validDeployment()
	case StatefulSet:
		w.validStatefulSet()
	case DaemonSet:
		w.validDaemonSet()
	case Job, CronJob:
		w.oneOf(w.Template.RestartPolicy, "OnFailure", "Never")
	default:
		w.oneOf(w.Template.RestartPolicy, "Always", "OnFailure", "Never")
	}
}

func (w *Workload) validSelector() {
	labels := w.Template.Labels
	switch {
	case !w.Selector.Written || w.Selector.SelectsAll():
		w.reject(w.Selector.Place, "add selector.matchLabels with the labels of the pod template", "a %s needs a selector", w.Kind)
	case !w.Selector.SelectsNone() && !w.Selector.Matches(labels.Value):
		w.reject(labels.Place, "give the template these labels: "+w.Selector.String(),
			"the selector does not match the template's own labels").with(w.Selector.Place)
	}
}

func (w *Workload) validDeployment() {
	w.oneOf(w.Strategy, RollingUpdate, Recreate)
	w.notNegative(w.Deadline)
	if w.Deadline.Value <= w.MinReady.Value {
		at, other := writtenFirst(w.Deadline.Place, w.MinReady.Place)
		w.reject(at, fmt.Sprintf("set progressDeadlineSeconds above %d plus the time a pod takes to get ready", w.MinReady.Value),
			"progressDeadlineSeconds %d must be above minReadySeconds %d", w.Deadline.Value, w.MinReady.Value).with(other)
	}
	if w.Strategy.Value == Recreate {
		w.noRollingBlock()
		return
	}
	w.validCount(w.MaxSurge, false)
	w.validCount(w.MaxUnavailable, true)
	w.notBothZero()
}

func (w *Workload) validStatefulSet() {
	w.oneOf(w.Strategy, RollingUpdate, OnDelete)
	w.oneOf(w.PodManagement, OrderedReady, Parallel)
	w.notNegative(w.Partition)
	w.notNegative(w.FirstOrdinal)
	w.validCount(w.MaxUnavailable, true)
	if w.MaxUnavailable.Value.Number == 0 {
		w.reject(w.MaxUnavailable.Place, "write 1", "a StatefulSet's maxUnavailable cannot be 0, as it has no surge")
	}
	if w.Strategy.Value == OnDelete {
		w.noRollingBlock()
	}
}

func (w *Workload) validDaemonSet() {
	w.oneOf(w.Strategy, RollingUpdate, OnDelete)
	if w.Strategy.Value != RollingUpdate {
		return
	}
	w.validCount(w.MaxSurge, true)
	w.validCount(w.MaxUnavailable, true)
	w.notBothZero()
	if w.MaxSurge.Value.Number > 0 && w.MaxUnavailable.Value.Number > 0 {
		w.reject(w.MaxSurge.Place, "set maxUnavailable: 0 to surge, or remove maxSurge",
			"a DaemonSet cannot have maxSurge %s beside maxUnavailable %s", w.MaxSurge.Value, w.MaxUnavailable.Value).
			with(w.MaxUnavailable.Place).correct(w.MaxUnavailable.Place, 0)
	}
}

func (w *Workload) notBothZero() {
	if w.MaxSurge.Value.Number == 0 && w.MaxUnavailable.Value.Number == 0 {
		w.reject(w.MaxUnavailable.Place, "set maxSurge: 1 to keep every pod serving, or maxUnavailable: 1 to roll in place",
			"maxSurge and maxUnavailable cannot both be 0: no pod could be added or removed").with(w.MaxSurge.Place)
	}
}

func (w *Workload) noRollingBlock() {
	if w.Rolling.Written {
		w.reject(w.Rolling, "remove the rollingUpdate block, or set type: RollingUpdate",
			"rollingUpdate is not allowed under type %s", w.Strategy.Value).with(w.Strategy.Place).correct(w.Rolling, nil)
	}
}

func (o *Object) notNegative(field document.Field[int]) {
	if field.Value < 0 {
		o.reject(field.Place, "write 0 or more", "%s cannot be %d", field.Key(), field.Value)
	}
}

func (o *Object) validCount(field document.Field[Count], capped bool) {
	o.notNegative(document.Field[int]{Value: field.Value.Number, Place: field.Place})
	if capped && field.Value.Percent && field.Value.Number > 100 {
		o.reject(field.Place, "write 100% at most", "%s cannot be %s", field.Key(), field.Value)
	}
}

func (o *Object) oneOf(field document.Field[string], allowed ...string) {
	if slices.Contains(allowed, field.Value) {
		return
	}
	help := "write " + strings.Join(allowed, " or ")
	if nearest, ok := words.Nearest(field.Value, allowed); ok {
		help = "write " + nearest
	}
	o.reject(field.Place, help, "%s cannot be %q for a %s", field.Key(), field.Value, o.Kind)
}

// writtenFirst orders two places so that a message points at a line that the user wrote.
func writtenFirst(a, b document.Place) (first, second document.Place) {
	if !a.Written && b.Written {
		return b, a
	}
	return a, b
}
