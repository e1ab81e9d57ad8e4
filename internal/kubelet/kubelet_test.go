package kubelet

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

func podOf(w fixture.Workload, podStart float64) Pod {
	set := admission.Load([]document.Input{{Name: "in.yaml", Data: []byte(w.String())}}, manifest.Options{Version: manifest.DefaultVersion})
	return Pod{cluster.New(set, cluster.Options{}).Workloads[0].App, podStart}
}

func TestDefaultTimings(t *testing.T) {
	pod := podOf(fixture.Workload{Startup: "12s", Container: fixture.Probe("liveness", "") + "," + fixture.Probe("readiness", "")}, DefaultPodStart)
	for name, c := range map[string]struct {
		got  *result.Window
		want result.Window
	}{
		"start budget": {pod.StartBudget(pod.Main), result.Window{Min: 20, Typical: 29.5, Max: 31}},
		"ready":        {pod.ReadyAfter(pod.Main), result.Window{Min: 12, Typical: 21.6, Max: 22}},
		"unready":      {UnreadyAfter(pod.Main), result.Window{Min: 20, Typical: 25, Max: 31}},
		"wedged":       {WedgedKilledAfter(pod.Main), result.Window{Min: 21, Typical: 26, Max: 31}},
	} {
		if *c.got != c.want {
			t.Errorf("%s is %v, want %v", name, *c.got, c.want)
		}
	}
}

func TestAPodSyncCutsALongReadinessPeriodShort(t *testing.T) {
	// Measured with this probe: 63, 63, 66, 69, 75 and 92 s.
	pod := podOf(fixture.Workload{Startup: "8s", Container: fixture.Probe("readiness", "periodSeconds: 150, initialDelaySeconds: 5")}, DefaultPodStart)
	if got, want := *pod.ReadyAfter(pod.Main), (result.Window{Min: 60, Typical: 76.6, Max: 93.2}); got != want {
		t.Errorf("ready after %v, want %v", got, want)
	}
}

func TestAnImagePullCostsOneRestart(t *testing.T) {
	// The pull puts the process 7 s after a tick, so the third failure comes at 23 s; the restart is just after one.
	life := podOf(fixture.Workload{Startup: "25s", Container: fixture.Probe("liveness", "") + "," + fixture.Probe("readiness", "")}, 7.25).Life(Typical)
	if len(life.Changes) != 2 || life.Changes[0].Kill == nil || life.Changes[0].Kill.Age != 23 || !life.Changes[1].Ready {
		t.Errorf("life is %+v", life)
	}
}

func TestARestartLoopBacksOff(t *testing.T) {
	// Measured for a kill at 30 s: four restarts within 1.1 s, then 41 to 49, 86 to 92 and 161 to 173.
	life := podOf(fixture.Workload{Startup: "45s", Container: fixture.Probe("startup", "")}, DefaultPodStart).Life(Typical)
	for i, want := range [][2]float64{{0, 1.1}, {0, 1.1}, {0, 1.1}, {0, 1.1}, {41, 49}, {86, 92}, {161, 173}} {
		if wait := life.Changes[i].Kill.Wait; wait < want[0] || wait > want[1] {
			t.Errorf("restart %d comes after %v s, measured %v", i+1, wait, want)
		}
	}
}

func TestPreStopSleeps(t *testing.T) {
	for command, want := range map[string]PreStop{
		`[/bin/sleep, "15"]`:                               {Sleep: 15, OnlySleeps: true},
		`[bash, -ec, "sleep 1m; /usr/bin/sleep 0.5"]`:      {Sleep: 60.5, OnlySleeps: true},
		`[sh, -c, "sleep 5 && nginx -s quit"]`:             {Sleep: 5},
		`[sh, -c, "if x; then sleep 5; else sleep 9; fi"]`: {Sleep: 9},
		`[sh, -c, "sleep $DELAY"]`:                         {},
		`[/app, --no-sleep, "5"]`:                          {},
	} {
		got := PreStopOf(podOf(fixture.Workload{Container: "lifecycle: {preStop: {exec: {command: " + command + "}}}"}, 0).Main)
		if got.Sleep != want.Sleep || got.OnlySleeps != want.OnlySleeps {
			t.Errorf("%s: sleeps %v, and nothing else: %t", command, got.Sleep, got.OnlySleeps)
		}
	}
}

// The closed-form windows and the played life are two versions of one model, and must agree.
func TestWindowsAgreeWithThePlayedLife(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		timings := func(name string) string {
			return fmt.Sprintf("initialDelaySeconds: %d, periodSeconds: %d, failureThreshold: %d",
				rapid.IntRange(0, 40).Draw(t, name+" delay"), rapid.IntRange(1, 30).Draw(t, name+" period"), rapid.IntRange(1, 8).Draw(t, name+" failures"))
		}
		guard := rapid.SampledFrom([]string{"liveness", "startup"}).Draw(t, "guard")
		pod := podOf(fixture.Workload{
			Startup:   fmt.Sprintf("%ds", rapid.IntRange(0, 120).Draw(t, "startup")),
			Container: fixture.Probe(guard, timings(guard)) + "," + fixture.Probe("readiness", timings("readiness")),
		}, rapid.Float64Range(0.5, 40).Draw(t, "pod start"))
		budget := pod.StartBudget(pod.Main)
		ready := pod.ReadyAfter(pod.Main)
		verdict := pod.Survives(pod.Main)
		if early, late := KillWindow(Guard(pod.Main)); budget.Min != early || budget.Max != late {
			t.Fatalf("the typical kill stretches %v to %v into %v", early, late, *budget)
		}
		for _, pace := range []Pace{Fast, Typical, Slow} {
			life := pod.Life(pace)
			killed := life.Changes[0].Kill != nil
			if verdict == result.SurvivesAlways && killed || verdict == result.SurvivesNever && life.Trouble == "" {
				t.Fatalf("survives %s, but its life is %+v", verdict, life)
			}
			if age := life.FirstReady() - pod.firstProcess(pace); !killed && (age < ready.Min-0.01 || age > ready.Max+0.01) {
				t.Fatalf("ready at age %v, outside %v", age, *ready)
			}
		}
	})
}
