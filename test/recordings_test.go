package test

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/result"
)

type recording struct {
	Kubelet string
	Command []string
	// Note says why the manifest alone cannot predict the case, and TimeNote why a race decides its time.
	Note, TimeNote string
	Runs           []measured
	// Expect is for a snapshot, and is nil if nothing was in flight.
	Expect *struct {
		Kind   string
		State  result.State
		Causes []string
		// SnapshotLag is how much older the snapshot's newest timestamp is than the snapshot.
		SecondsLeft, SnapshotLag float64
	}
}

type measured struct {
	Outcome                                      result.Outcome
	Seconds                                      *float64
	MinReady, MinAvailable, MinServing, PeakPods *int
	Final                                        *result.Final
	Steps                                        [][4]float64
	Workloads                                    map[string]measured
	Services                                     map[string]measured
	FinalReady, MinEndpoints                     *int
	Restarted                                    *bool
	LostSeconds                                  *float64
	Causes                                       map[string]int
	NodesReplaced                                *int
	// Held names the workloads that kept each node, Lost the cause for each that did not come back.
	Held      map[string][]string
	Lost      map[string]string
	Preempted []string

	Survived                                                               *bool
	PhaseDelay                                                             *float64
	KilledAfter, ReadyAfter, WedgedKilledAfter, SigtermAfter, SigkillAfter *float64
	Sidecars                                                               map[string]measured
}

// seen lists a figure over the runs that have it.
func seen[T any](runs []measured, figure func(measured) *T) []T {
	var values []T
	for _, run := range runs {
		if value := figure(run); value != nil {
			values = append(values, *value)
		}
	}
	return values
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func TestRecordings(t *testing.T) {
	cases, _ := filepath.Glob("testdata/recordings/*/case.json")
	var timeErrors []float64
	for _, path := range cases {
		r := readJSON[recording](t, path)
		if r.Note != "" {
			continue
		}
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			t.Chdir(filepath.Dir(path))
			if r.Kubelet == "stub" {
				r.Command = append(r.Command, "--pod-start", "0s")
			}
			switch r.Command[0] {
			case "check":
				judgeContainer(t, r)
			case "rollout":
				if miss := judgeRollout(t, r); r.Kubelet == "real" && !math.IsNaN(miss) {
					timeErrors = append(timeErrors, miss)
				}
			case "drain", "upgrade":
				judgeMaintenance(t, r)
			case "release":
				judgeRelease(t, r)
			case "status":
				judgeStatus(t, r)
			default:
				t.Fatalf("no judge for %s", r.Command[0])
			}
		})
	}
	if len(timeErrors) > 1 {
		t.Logf("median time error over %d rollouts on a real kubelet: %.1f%%", len(timeErrors), 100*median(timeErrors))
		if median(timeErrors) >= 0.03 {
			t.Error("the median time error is 3% or more")
		}
	}
}

func judgeCount(t *testing.T, name string, got int, measured []int) {
	t.Helper()
	if len(measured) > 0 && (got < slices.Min(measured) || got > slices.Max(measured)) {
		t.Errorf("%s is %d, measured %v", name, got, measured)
	}
}

// judgeOutcome returns the error of the typical time, as a share of the measured one.
func judgeOutcome(t *testing.T, r recording, status int, outcome result.Outcome, window *result.Window) float64 {
	t.Helper()
	if !slices.ContainsFunc(r.Runs, func(run measured) bool { return run.Outcome == outcome }) {
		t.Fatalf("outcome is %s, measured %s", outcome, r.Runs[0].Outcome)
	}
	if (status == 1) != outcome.Failed() || status > 1 {
		t.Errorf("exit status %d with outcome %s", status, outcome)
	}
	times := seen(r.Runs, func(m measured) *float64 { return m.Seconds })
	if len(times) == 0 || r.TimeNote != "" {
		return 0
	}
	middle := median(times)
	slack := max(0.15*median(times), 2.5)
	if r.Kubelet == "real" {
		slack = max(0.1*middle, 2)
		if middle < window.Min-1 || middle > window.Max+1 {
			t.Errorf("window %v misses the measured %v", *window, times)
		}
	}
	if window.Max-window.Min > 0.6*middle+10 {
		t.Errorf("window %v is too wide to be of use", *window)
	}
	if window.Typical < slices.Min(times)-slack || window.Typical > slices.Max(times)+slack {
		t.Errorf("typical time is %v, measured %v", window.Typical, times)
	}
	return math.Abs(window.Typical-middle) / middle
}

func judgeRollout(t *testing.T, r recording) float64 {
	status, out := runJSON[result.Rollouts](t, "", r.Command...)
	got := out.Rollouts[slices.IndexFunc(out.Rollouts, func(r result.Rollout) bool { return r.Name == "app" })]
	if len(got.Timeline) == 0 || (got.Reason == nil) != (got.Outcome == result.Complete) {
		t.Error("no timeline, or no reason for the outcome")
	}
	peaks := seen(r.Runs, func(m measured) *int { return m.PeakPods })
	for _, run := range r.Runs {
		// Two ReplicaSets can race one pod past the peak, too briefly to show in the steps.
		if run.Steps != nil && !slices.ContainsFunc(run.Steps, func(s [4]float64) bool { return int(s[1]+s[2]) >= *run.PeakPods }) {
			peaks = append(peaks, *run.PeakPods-1)
		}
	}
	judgeCount(t, "peakPods", got.PeakPods, peaks)
	judgeCount(t, "minReady", got.MinReady, seen(r.Runs, func(m measured) *int { return m.MinReady }))
	judgeCount(t, "minAvailable", got.MinAvailable, seen(r.Runs, func(m measured) *int { return m.MinAvailable }))
	if finals := seen(r.Runs, func(m measured) *result.Final { return m.Final }); len(finals) > 0 && !slices.Contains(finals, got.Final) {
		t.Errorf("final pods are %+v, measured %+v", got.Final, finals)
	}
	if r.Runs[0].LostSeconds != nil {
		judgeTraffic(t, r, got.Traffic)
		return math.NaN() // the load slows the node
	}
	return judgeOutcome(t, r, status, got.Outcome, got.Seconds)
}

func judgeTraffic(t *testing.T, r recording, got *result.Traffic) {
	lost := seen(r.Runs, func(m measured) *float64 { return m.LostSeconds })
	middle := median(lost)
	slack := max(0.25*middle, 0.15)
	if window := got.LostSeconds; slices.Max(lost) < window.Min-0.1 || slices.Min(lost) > window.Max+0.1 ||
		window.Typical < slices.Min(lost)-slack || window.Typical > slices.Max(lost)+slack {
		t.Errorf("lost %v, measured %v", window, lost)
	}
	for cause, count := range r.Runs[0].Causes {
		if count > 10 && !slices.ContainsFunc(got.Causes, func(c result.LossCause) bool { return c.Cause == cause }) {
			t.Errorf("%d requests failed by %s, which is not among %+v", count, cause, got.Causes)
		}
	}
}

func judgeRelease(t *testing.T, r recording) {
	status, got := runJSON[result.Release](t, "", r.Command...)
	judgeOutcome(t, r, status, got.Outcome, got.Seconds)
	if isComplete := got.Outcome == result.Complete; len(got.Timeline) == 0 || (got.Reason == nil) != isComplete || (len(got.Findings) == 0) != isComplete {
		t.Errorf("%s, with reason %v and findings %+v", got.Outcome, got.Reason, got.Findings)
	}
	for name, first := range r.Runs[0].Workloads {
		w := got.Workloads[slices.IndexFunc(got.Workloads, func(w result.SyncedWorkload) bool { return w.Name == name })]
		judgeCount(t, name+" minReady", w.MinReady, seen(r.Runs, func(m measured) *int { return m.Workloads[name].MinReady }))
		judgeCount(t, name+" peakPods", w.PeakPods, seen(r.Runs, func(m measured) *int { return m.Workloads[name].PeakPods }))
		judgeCount(t, name+" finalReady", w.FinalReady, seen(r.Runs, func(m measured) *int { return m.Workloads[name].FinalReady }))
		if w.Restarted != *first.Restarted {
			t.Errorf("%s restarted is %v", name, w.Restarted)
		}
	}
	for name := range r.Runs[0].Services {
		s := got.Services[slices.IndexFunc(got.Services, func(s result.SyncedService) bool { return s.Name == name })]
		judgeCount(t, name+" minEndpoints", s.MinEndpoints, seen(r.Runs, func(m measured) *int { return m.Services[name].MinEndpoints }))
	}
}

func judgeMaintenance(t *testing.T, r recording) {
	status, got := runJSON[result.Upgrade](t, "", r.Command...)
	judgeOutcome(t, r, status, got.Outcome, got.Seconds)
	if (got.Outcome == result.Blocked) != (len(got.Blockers) > 0) {
		t.Errorf("%s with %d blockers", got.Outcome, len(got.Blockers))
	}
	snapshot := readFile(t, "snapshot.yaml")
	for _, b := range got.Blockers {
		if b.Cause == "" || b.Field == nil || b.Remedy == "" || !strings.Contains(snapshot, "name: "+b.Node+"\n") || !strings.Contains(snapshot, "name: "+b.Pod+"\n") {
			t.Errorf("incomplete, or not about the snapshot: %+v", b)
		}
	}
	for node := range r.Runs[0].Held {
		if !slices.ContainsFunc(got.Blockers, func(b result.Blocker) bool { return b.Node == node }) {
			t.Errorf("no blocker on %s", node)
		}
	}
	judgeCount(t, "nodesReplaced", got.NodesReplaced, seen(r.Runs, func(m measured) *int { return m.NodesReplaced }))
	if got.Outcome == result.Complete {
		judgeLosses(t, r, got.Lost)
	}
	for name := range r.Runs[0].Workloads {
		w := got.Workloads[slices.IndexFunc(got.Workloads, func(w result.Disruption) bool { return w.Name == name })]
		judgeCount(t, name+" minReady", w.MinReady, seen(r.Runs, func(m measured) *int { return m.Workloads[name].MinReady }))
		judgeCount(t, name+" minAvailable", w.MinAvailable, seen(r.Runs, func(m measured) *int { return m.Workloads[name].MinAvailable }))
		judgeCount(t, name+" minServing", w.MinServing, seen(r.Runs, func(m measured) *int { return m.Workloads[name].MinServing }))
	}
}

// judgeLosses wants each loss that some run saw. Only the recordings of production features note them all.
func judgeLosses(t *testing.T, r recording, lost []result.Blocker) {
	want := map[string]bool{}
	for _, run := range r.Runs {
		for name, cause := range run.Lost {
			want[name+" "+cause] = true
		}
		for _, name := range run.Preempted {
			want[name+" preempted"] = true
		}
	}
	got := map[string]bool{}
	for _, loss := range lost {
		if slices.Contains([]string{"left-pending", "left-refused", "job-failed", "preempted"}, loss.Cause) {
			got[loss.Workload+" "+loss.Cause] = true
		}
	}
	if strings.Contains(t.Name(), "/real-") && !maps.Equal(got, want) {
		t.Errorf("lost %v, measured %v", got, want)
	}
}

func judgeStatus(t *testing.T, r recording) {
	exit, got := runJSON[result.Status](t, "", r.Command...)
	want := r.Expect
	if want == nil {
		if exit != 0 || len(got.Items) > 0 {
			t.Errorf("exit status %d with %+v, want nothing in flight", exit, got.Items)
		}
		return
	}
	if len(got.Items) != 1 || got.Items[0].Kind != want.Kind || got.Items[0].State != want.State || (exit == 1) != (want.State == result.StateStuck) {
		t.Fatalf("exit status %d with %+v, want %+v", exit, got.Items, *want)
	}
	switch item, left := got.Items[0], want.SecondsLeft+want.SnapshotLag; {
	case want.State == result.StateStuck && !slices.Contains(want.Causes, *item.Cause):
		t.Errorf("cause is %s, want one of %v", *item.Cause, want.Causes)
	case want.State == result.StateProgressing && math.Abs(item.SecondsLeft.Typical-left) > 0.15*left:
		t.Errorf("%v left, measured %v", *item.SecondsLeft, left)
	}
}

func judgeContainer(t *testing.T, r recording) {
	_, out := runJSON[result.Check](t, "", r.Command...)
	containers := map[string]result.Container{}
	for _, c := range out.Workloads[0].Containers {
		containers[c.Name] = c
	}
	got := containers["app"]
	for name, stop := range r.Runs[0].Sidecars {
		for window, measured := range map[*result.Window]*float64{containers[name].SigtermAfter: stop.SigtermAfter, containers[name].SigkillAfter: stop.SigkillAfter} {
			if measured != nil && math.Abs(window.Typical-*measured) > 1 {
				t.Errorf("sidecar %s: a signal at %v, measured %v", name, *window, *measured)
			}
		}
	}
	hook := got.SigtermAfter.Typical // a recorded kill is the SIGTERM, which follows any preStop hook
	for _, figure := range []struct {
		name     string
		window   *result.Window
		less     float64
		measured func(measured) *float64
	}{
		{"startBudget", got.StartBudget, hook, func(m measured) *float64 { return m.KilledAfter }},
		{"wedgedKilledAfter", got.WedgedKilledAfter, hook, func(m measured) *float64 { return m.WedgedKilledAfter }},
		{"readyAfter", got.ReadyAfter, 0, func(m measured) *float64 { return m.ReadyAfter }},
		{"sigtermAfter", got.SigtermAfter, 0, func(m measured) *float64 { return m.SigtermAfter }},
		{"sigkillAfter", got.SigkillAfter, 0, func(m measured) *float64 { return m.SigkillAfter }},
	} {
		for _, time := range seen(r.Runs, figure.measured) {
			time -= figure.less
			if time < figure.window.Min-0.6 || time > figure.window.Max+0.6 {
				t.Errorf("%s is %v, measured %.1f", figure.name, *figure.window, time)
			}
		}
		unshifted := slices.DeleteFunc(slices.Clone(r.Runs), func(m measured) bool { return m.PhaseDelay != nil })
		if times := seen(unshifted, figure.measured); len(times) > 0 && figure.name != "wedgedKilledAfter" {
			if typical := figure.window.Typical + figure.less; typical < slices.Min(times)-2 || typical > slices.Max(times)+2 {
				t.Errorf("typical %s is %v, measured %v with no image pull", figure.name, typical, times)
			}
		}
	}
	survived := seen(r.Runs, func(m measured) *bool { return m.Survived })
	verdict := got.SurvivesStartup
	if len(survived) > 0 && verdict != result.SurvivesSometimes &&
		(verdict == result.SurvivesUnknown || slices.Contains(survived, verdict == result.SurvivesNever)) {
		t.Errorf("survivesStartup is %s, measured %v", verdict, survived)
	}
}
