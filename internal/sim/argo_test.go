package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/result"
)

func anyArgoStrategy(t *rapid.T) string {
	steps := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
		weight := fmt.Sprintf("{setWeight: %d}", rapid.IntRange(0, 100).Draw(t, "weight"))
		return anyOf(t, "step", weight, weight, "{pause: {}}", "{pause: {duration: 5}}")
	}), 0, 5).Draw(t, "steps")
	canary := "canary: {steps: [" + strings.Join(steps, ", ") + "]"
	return anyOf(t, "strategy",
		canary+"}", canary+", maxSurge: 0, maxUnavailable: 1}", canary+", maxSurge: 1, maxUnavailable: 0}", canary+", trafficRouting: {smi: {}}}",
		"blueGreen: {activeService: web}", "blueGreen: {activeService: web, previewReplicaCount: 1, autoPromotionEnabled: false}")
}

func TestAnArgoRolloutKeepsItsBoundsAndEndsWhenPromoted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		replicas := rapid.IntRange(1, 30).Draw(t, "replicas")
		deployment := w{Container: probed, Startup: "7s", Spec: "strategy: {" + anyArgoStrategy(t) + "}"}.String()
		rollout := strings.NewReplacer("apps/v1", "argoproj.io/v1alpha1", "Deployment", "Rollout").Replace(deployment)
		events := append([]string{"0s:restart"}, anyEvents(t, "restart", "undo", "promote", "abort", "pause", "resume")...)

		out, err := load(t, rollcast.Options{Replicas: &replicas}, rollout).Rollout(t.Context(), rollcast.RolloutOptions{At: append(events, "100s:promote-full")})
		if err != nil {
			t.Fatal(err)
		}
		r := out.Rollouts[0]
		if r.Outcome != result.Complete || r.Final != (result.Final{New: replicas, Ready: replicas}) {
			t.Fatalf("%s, with %+v of %d", r.Outcome, r.Final, replicas)
		}
		// Where traffic is switched, a replaced template's pods stay beside the others for a while.
		surgeHolds := !strings.Contains(rollout, "smi") && r.Strategy == "Canary"
		if surgeHolds && r.PeakPods > replicas+r.MaxSurge || r.MinAvailable < replicas-r.MaxUnavailable {
			t.Fatalf("%d replicas, surge %d, unavailable %d: peak %d, least available %d", replicas, r.MaxSurge, r.MaxUnavailable, r.PeakPods, r.MinAvailable)
		}
	})
}
