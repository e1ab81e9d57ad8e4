package whatif_test

import (
	"math"
	"strings"
	"testing"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
)

// FuzzEvents parses a script, and plays what is taken.
func FuzzEvents(f *testing.F) {
	for _, seed := range []string{"0s:restart 5s:undo", "0s:pause 1s:apply=a 2s:scale=7 1m:resume", "0s:create 1s:scale=0", "2562047h:restart", "1s:scale=-1", ":", "1s:apply="} {
		for kind := range uint8(3) {
			f.Add(seed, kind)
		}
	}
	f.Fuzz(func(t *testing.T, script string, kind uint8) {
		events := strings.Fields(script)
		for _, text := range events {
			if event, err := whatif.ParseEvent(text); err == nil && (event.At < 0 || math.IsInf(event.At, 0) || event.Replicas < 0 || event.Command(manifest.NewWorkload(manifest.Object{}, nil)) == "") {
				t.Fatalf("%q is %+v", text, event)
			} else if event.Replicas > 1000 {
				return // only slow
			}
		}
		w := fixture.Workload{Kind: []string{"Deployment", "StatefulSet", "DaemonSet"}[kind%3], Startup: "5s", Container: fixture.Probe("readiness", "")}
		manifests, err := rollcast.Load([]rollcast.File{{Name: "in.yaml", Data: []byte(w.String())}}, rollcast.Options{})
		if err != nil {
			t.Fatal(err)
		}
		w.Image = "example/app:2"
		out, err := manifests.Rollout(t.Context(), rollcast.RolloutOptions{At: events, ReadFile: func(string) ([]byte, error) { return []byte(w.String()), nil }})
		if err == nil && (out.Rollouts[0].Outcome == "" || out.Rollouts[0].MinReady < 0) {
			t.Errorf("%+v", out.Rollouts[0])
		}
	})
}
