package tune

import (
	"slices"
	"strconv"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// setting is one field with another value.
type setting struct {
	// key is as --try takes it.
	key      string
	at       document.Place
	from, to string
}

// probeChoices shortens the periods that delay readiness. Each keeps at least the time that the probe
// allowed before, by raising its threshold. Liveness is never touched.
func probeChoices(w *cluster.Workload) [][]setting {
	choices := [][]setting{nil}
	main := w.App.Main
	// Only a known start time shows whether a shorter period gains anything.
	if main == nil || !w.App.Times(main).Startup.Written {
		return choices
	}
	probe := main.Startup // its pass triggers a readiness check, so only its own period counts
	if probe == nil {
		probe = main.Readiness
	}
	if probe == nil || probe.Successes.Value > 1 { // several successes are a soak, as minReadySeconds is
		return choices
	}
	for _, period := range []int{5, 2} {
		failures := (probe.Failures.Value*probe.Period.Value + period - 1) / period
		if period < probe.Period.Value && period >= probe.Timeout.Value {
			choices = append(choices, []setting{number(probe, probe.Period, period), number(probe, probe.Failures, failures)})
		}
	}
	return choices
}

func number(probe *manifest.Probe, field document.Field[int], to int) setting {
	return setting{key: probe.Name + "Probe." + field.Key(), at: field.Place, from: strconv.Itoa(field.Value), to: strconv.Itoa(to)}
}

// strategyChoices lists limits worth trying: for each number of waves the least surge that gives it, and the edges of what is allowed.
func strategyChoices(w *cluster.Workload, surgeNow, unavailableNow int, l limits) [][]setting {
	choices := [][]setting{nil}
	replicas := w.Count.Value
	if !w.HasLimits() || w.RolledBy(manifest.StatefulSetController) && !w.UnavailableGate {
		return choices
	}
	spare := max(replicas-l.keep, 0)
	for _, unavailable := range distinct(0, 1, spare/2, spare, unavailableNow) {
		surges := []int{0, 1, 2, surgeNow, min(l.extra, replicas)}
		for _, waves := range []int{1, 2, 3, 4, 5, 6, 8, 10, 15, 20} {
			surges = append(surges, max((replicas+waves-1)/waves-unavailable, 0))
		}
		for _, surge := range distinct(surges...) {
			oneKindOfLimit := surge > 0 && (!w.Descriptor().Surges || w.RolledBy(manifest.DaemonSetController) && unavailable > 0)
			// With a volume for one node, a surge hangs in a way that is not simulated; so does one that needs a node which is not known to be there.
			if surge+unavailable == 0 || surge > replicas || oneKindOfLimit || surge > surgeNow && (l.mayNotSurge || l.isAgent) || unavailable == 0 && unavailableNow > 0 && l.mayNotSurge {
				continue
			}
			var changes []setting
			if surge != surgeNow || l.surgesTooFar(w.MaxSurge.Value) {
				changes = append(changes, setting{key: "maxSurge", at: w.MaxSurge.Place, from: w.MaxSurge.Value.String(), to: l.written(surge, replicas)})
			}
			// A Deployment's two limits that both round to 0 act as one unavailable, which a surge would undo.
			if unavailable != unavailableNow || l.removesTooMany(w.MaxUnavailable.Value) || surge != surgeNow && (w.RolledBy(manifest.DeploymentController) || w.Argo != nil) && w.MaxUnavailable.Value.Down(replicas) != unavailable {
				changes = append(changes, setting{key: "maxUnavailable", at: w.MaxUnavailable.Place, from: w.MaxUnavailable.Value.String(), to: strconv.Itoa(unavailable)})
			}
			if len(changes) > 0 {
				choices = append(choices, changes)
			}
		}
	}
	return choices
}

// written prefers a round percentage, which stays right when the replica count changes, unless it would outgrow the limit.
func (l limits) written(surge, replicas int) string {
	for _, percent := range []int{100, 50, 25} {
		if surge > 1 && surge*100 == percent*replicas && !l.surgesTooFar(manifest.Count{Number: percent, Percent: true}) {
			return strconv.Itoa(percent) + "%"
		}
	}
	return strconv.Itoa(surge)
}

func distinct(values ...int) []int { return slices.Compact(slices.Sorted(slices.Values(values))) }
