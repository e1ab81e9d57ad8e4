package test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

// atRest is a Deployment of 3 whose pods have its container, and took these times to get ready.
func atRest(w fixture.Workload, took ...int) string {
	w.Spec = strings.Trim("replicas: 3, "+w.Spec, ", ")
	dump := stored(w, "replicas: 3, updatedReplicas: 3, availableReplicas: 3")
	for i, seconds := range took {
		p := started(joined("web-", i), "a", seconds)
		p.container = w.Container
		dump += p.String()
	}
	return dump
}

func TestMeasuredTimes(t *testing.T) {
	restarted := started("restarted", "a", 2)
	restarted.state = ended(1, 1, "Error", 5, 3600)
	waited := pod{name: "waited", revision: "a", placed: 5000, process: 3600, ready: 3590}
	older := pod{name: "older", revision: "z", placed: 9000, process: 8999, ready: 8900}
	_, check := runJSON[result.Check](t, atRest(fixture.Workload{Container: readiness}, 12, 22, 32, 3000)+joined(restarted, older, waited))
	want := result.Measured{Pods: 3, LeftOut: 3, ToProcess: result.Sample{Median: 1, Slowest: 1}, ToReady: result.Sample{Median: 22, Slowest: 32}}
	if got := check.Workloads[0].Measured; *got != want {
		t.Errorf("got %+v, want %+v", *got, want)
	}
}

func TestTextAndHTMLGiveTheMeasuredTimes(t *testing.T) {
	const want = "3 pods: 1s from placement to process, then 12s to ready"
	for _, format := range []string{"text", "html"} {
		_, out, _ := run(t, atRest(fixture.Workload{Container: readiness}, 12, 12, 12), "check", "-o", format)
		if !strings.Contains(out, want) {
			t.Errorf("%s lacks %q", format, want)
		}
	}
}

func TestAProbesDelayCountsOnce(t *testing.T) {
	for _, container := range []string{
		fixture.Probe("readiness", "initialDelaySeconds: 30, periodSeconds: 15"), fixture.Probe("readiness", "successThreshold: 3"),
		fixture.Probe("startup", "periodSeconds: 20") + ", " + readiness,
	} {
		_, check := runJSON[result.Check](t, atRest(fixture.Workload{Container: container}, 32, 32, 32))
		if w := check.Workloads[0]; w.Containers[0].ReadyAfter.Typical != 32 || math.Abs(w.Rollout.Seconds.Typical-3*33) > 1 {
			t.Errorf("%s: ready after %v and rolled out in %v, want 32 and 3 waves of 33", container, w.Containers[0].ReadyAfter, w.Rollout.Seconds)
		}
	}
}

func TestTheBoundRaisesNoError(t *testing.T) {
	otherCheck := readiness + ", livenessProbe: {httpGet: {path: /live, port: 80}}"
	for _, c := range []struct {
		workload fixture.Workload
		rule     string
		warns    bool
	}{
		{fixture.Workload{Container: liveness}, "liveness-too-tight", true},
		{fixture.Workload{Container: liveness + "}, {name: proxy, " + readiness}, "liveness-too-tight", false},
		{fixture.Workload{Container: otherCheck}, "liveness-too-tight", false},
		{fixture.Workload{Container: readiness, Spec: "progressDeadlineSeconds: 40"}, "deadline-too-short", true},
	} {
		exit, check := runJSON[result.Check](t, atRest(c.workload, 52, 52, 52))
		warned := slices.ContainsFunc(check.Findings, func(f result.Finding) bool { return f.Rule == c.rule })
		if survives := check.Workloads[0].Containers[0].SurvivesStartup; exit != 0 || warned != c.warns || survives == result.SurvivesNever {
			t.Errorf("%+v: exit status %d, survives %s, findings %+v", c.workload, exit, survives, check.Findings)
		}
	}
}

func TestEveryForecastSaysWhereItsTimesCameFrom(t *testing.T) {
	dump := atRest(fixture.Workload{Container: readiness}, 12, 12, 12) + fixture.Node("n1", "4", "", "") + fixture.Node("n2", "4", "", "")
	for _, command := range []string{"check", "rollout", "drain", "upgrade", "tune", "fix"} {
		for flag, want := range map[string]string{"": "measured from 3 pods", "--startup=45s": "45s, from --startup"} {
			if _, header := runJSON[result.Header](t, dump, strings.Fields(command+" "+flag)...); !strings.Contains(joined(header.Assumptions), want) {
				t.Errorf("%s %s: want %q in %q", command, flag, want, header.Assumptions)
			}
		}
	}
}
