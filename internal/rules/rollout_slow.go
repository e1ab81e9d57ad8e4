package rules

import (
	"fmt"
	"math"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var rolloutSlow = Rule{
	ID: "rollout-slow", Severity: result.Note, check: checkRolloutSlow,
	Doc: Doc{
		Summary: "A healthy rollout takes long enough to time out, or to hold everyone up.",
		Symptoms: []string{
			"Error: UPGRADE FAILED: timed out waiting for the condition",
			"context deadline exceeded",
			"pods start one after another",
		},
		Why: "Only maxSurge plus maxUnavailable pods start at a time, and each wave waits for the one before to be " +
			"available. helm --wait gives up after 5 minutes, and with --atomic rolls a good release back.",
		Fires: "The forecast is above 5 minutes for a workload that Helm manages, or above 10 minutes in 4 or more waves for " +
			"a Deployment or DaemonSet.",
		Quiet: "A DaemonSet's node count is unknown, rollout-held fired, or it is an Argo Rollout.",
		Fix: "Raise maxSurge (for a DaemonSet, maxUnavailable), cut a needless readiness delay or period, or raise the " +
			"timeout.",
		Example: `strategy:
  rollingUpdate: {maxSurge: 50%, maxUnavailable: 0}`,
	},
}

const slowRollout, manyWaves = 600, 4

func checkRolloutSlow(p *pass) {
	for w, restart := range p.rollouts() {
		isMeantToBe := w.Argo != nil // its steps set the pace, and Helm does not wait for them
		if isMeantToBe || restart.Outcome != result.Complete || w.CountFrom == cluster.FromAssumption || p.fired(&rolloutHeld, &w.Object) {
			continue
		}
		seconds := restart.Seconds.Typical
		pastHelm := seconds > sim.HelmTimeout && w.Labels["app.kubernetes.io/managed-by"] == "Helm"
		if !pastHelm && (seconds <= slowRollout || restart.Waves < manyWaves || !w.Descriptor().Surges) {
			continue
		}
		message := fmt.Sprintf("a rollout of %s takes %s in %s", name(&w.Object), words.Seconds(seconds), words.Count(restart.Waves, "wave"))
		advice := p.fasterRollout(w, restart)
		if pastHelm {
			message += ", past the 5m of helm --wait"
			advice = append(advice, fmt.Sprintf("give helm --timeout %.0fm", math.Ceil(restart.Seconds.Max*startMargin/60)))
		}
		if len(advice) == 0 {
			advice = []string{"shorten the start, or any readiness delay that is longer than the start"}
		}
		f := p.report(&w.Object, w.Rolling, "%s", message).count(w).readyTime(w).help("%s", strings.Join(advice, "; or ")).
			needs("a choice between time and extra pods, which `rollcast tune` lays out")
		if w.Descriptor().Surges && w.Strategy.Value == manifest.RollingUpdate {
			setting(setting(f, w.MaxSurge), w.MaxUnavailable)
		}
		if w.MinReady.Value > 0 {
			f.label(w.MinReady.Place, "added to each wave")
		}
	}
}

// fasterRollout tries the usual remedy in the simulator, and offers it only if it helps.
func (p *pass) fasterRollout(w *cluster.Workload, restart *result.Rollout) []string {
	key := "maxSurge"
	value := "100%"
	switch {
	case !w.Descriptor().Surges || w.Strategy.Value != manifest.RollingUpdate:
		return nil
	case w.Descriptor().OnEachNode && restart.MaxSurge > 0:
		value = "10%"
	case w.Descriptor().OnEachNode:
		key = "maxUnavailable"
		value = "10%"
	case w.CannotSurge():
		key = "maxUnavailable"
		value = "25%"
	}
	scenario := whatif.RestartOf(w)
	spec, err := scenario.Spec.Try([]string{key + "=" + value}, p.Cluster.Options.Version)
	if err != nil {
		return nil
	}
	scenario.Spec = spec
	faster := p.Simulate(scenario)
	if faster == nil || faster.Outcome != result.Complete || faster.Waves >= restart.Waves {
		return nil
	}
	cost := "with room for " + words.Count(faster.PeakPods-w.Count.Value, "extra pod")
	if key == "maxUnavailable" {
		cost = fmt.Sprintf("with %d of %d pods serving", faster.MinServing, w.Count.Value)
	}
	return []string{fmt.Sprintf("set %s: %s, which takes %s %s", key, value, words.Seconds(faster.Seconds.Typical), cost)}
}
