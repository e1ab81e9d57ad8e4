package rollcast_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

// app is version N of a Deployment of one pod that takes 10 s to start.
func app(name string, version int, edit ...func(*fixture.Workload)) string {
	w := fixture.Workload{Name: name, Image: fmt.Sprint("app:", version), Startup: "10s", Container: fixture.Probe("readiness", "periodSeconds: 1")}
	for _, apply := range edit {
		apply(&w)
	}
	return w.String()
}

func meta(annotations string) func(*fixture.Workload) {
	return func(w *fixture.Workload) { w.Meta = "annotations: {" + annotations + "}" }
}
func spec(text string) func(*fixture.Workload) { return func(w *fixture.Workload) { w.Spec = text } }
func starts(time string) func(*fixture.Workload) {
	return func(w *fixture.Workload) { w.Startup = time }
}
func ofKind(kind string) func(*fixture.Workload) { return func(w *fixture.Workload) { w.Kind = kind } }

func seedJob(runtime, annotations string) string {
	return fixture.Workload{Kind: "Job", Name: "seed", Runtime: runtime, Meta: "annotations: {" + annotations + "}"}.String()
}

func releaseOf(t *testing.T, old, now string, options rollcast.ReleaseOptions) *result.Release {
	t.Helper()
	m, err := rollcast.Load([]rollcast.File{{Name: "new.yaml", Data: []byte(now)}}, rollcast.Options{PodStart: "0s"})
	if err != nil {
		t.Fatal(err)
	}
	var oldFiles []rollcast.File
	if old != "" {
		oldFiles = []rollcast.File{{Name: "old.yaml", Data: []byte(old)}}
	}
	release, err := m.Release(t.Context(), oldFiles, options)
	if err != nil {
		t.Fatal(err)
	}
	return release
}

func actionsOf(release *result.Release) string {
	var actions []string
	for _, w := range release.Workloads {
		actions = append(actions, fmt.Sprintf("%s:%s:%d", w.Name, w.Action, w.FinalReady))
	}
	return strings.Join(actions, " ")
}

func TestReleaseByEachTool(t *testing.T) {
	const never = -1
	wave := func(n int) func(*fixture.Workload) { return meta(fmt.Sprintf("argocd.argoproj.io/sync-wave: '%d'", n)) }
	newSelector := strings.NewReplacer("{app: web", "{tier: a, app: web").Replace(app("web", 2))
	both := app("db", 1) + app("web", 1)
	scaled := strings.TrimSuffix(fixture.Autoscaler(2), "}\n") + ", status: {currentReplicas: 5}}\n"
	deadline := spec("progressDeadlineSeconds: 20")
	for _, c := range []struct {
		name, with, declaration, old, now string
		outcome                           result.Outcome
		seconds                           float64
		actions                           string
	}{
		{"waves follow one another", "argocd", "", both, app("db", 2, wave(-1)) + app("web", 2), result.Complete, 20.7, "db:restart:1 web:restart:1"},
		{"an unchanged wave costs its delay", "argocd", "", both, app("db", 1, wave(-1)) + app("web", 2), result.Complete, 12.6, "db:none:1 web:restart:1"},
		{"a missed deadline stops later waves", "argocd", "", both, app("db", 2, wave(-1), starts("never"), deadline) + app("web", 2),
			result.Failed, 21, "db:restart:1 web:not-reached:1"},
		{"a StatefulSet has no deadline", "argocd", "", "", app("db", 1, ofKind("StatefulSet"), starts("never")), result.TimedOut, never, "db:create:0"},
		{"a pause holds its wave", "argocd", "", both, app("db", 2, wave(-1), spec("paused: true")) + app("web", 2), result.TimedOut, never, "db:held:1 web:not-reached:1"},
		{"but not the last", "argocd", "", both, app("db", 2, spec("paused: true")) + app("web", 2), result.Complete, 10.6, "db:held:1 web:restart:1"},
		{"an install hook runs on every sync", "argocd", "", both, both + seedJob("7s", "helm.sh/hook: pre-install"), result.Complete, 8.6, "db:none:1 web:none:1"},
		{"its own hook wins", "argocd", "", both, both + seedJob("7s", "helm.sh/hook: pre-install, argocd.argoproj.io/hook: Skip"), result.Complete, 0.5, "db:none:1 web:none:1"},
		{"it does not prune unasked", "argocd", "", both, app("web", 1), result.Complete, 0.5, "web:none:1 db:left:1"},
		{"it prunes", "argocd", "{kind: Application, spec: {syncPolicy: {automated: {prune: true}}}}", both, app("web", 1), result.Complete, 0.5, "web:none:1 db:delete:0"},
		{"a sync resets replicas", "argocd", "", app("web", 1, spec("replicas: 2")) + scaled, app("web", 1, spec("replicas: 2")) + scaled, result.Complete, 0.6, "web:scale:2"},
		{"unless told not to", "argocd", "{kind: Application, spec: {syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}, ignoreDifferences: [{kind: Deployment, jsonPointers: [/spec/replicas]}]}}",
			app("web", 1, spec("replicas: 2")) + scaled, app("web", 1, spec("replicas: 2")) + scaled, result.Complete, 0.5, "web:none:5"},

		{"a HelmRelease looks every 5 s", "flux", "{kind: HelmRelease}", both, app("db", 2) + app("web", 1), result.Complete, 15.5, "db:restart:1 web:none:1"},
		{"it waits for plain Jobs", "flux", "{kind: HelmRelease, spec: {timeout: 1m}}", both, both + seedJob("2m", ""), result.TimedOut, 60.5, "db:none:1 web:none:1"},
		{"Helm does not", "helm", "", both, both + seedJob("20m", ""), result.Complete, 0.5, "db:none:1 web:none:1"},
		{"it fails on the first failure", "flux", "{kind: HelmRelease}", both, app("db", 2, starts("never"), deadline) + app("web", 2, starts("90s")), result.Failed, 25.5, "db:restart:1 web:restart:1"},
		{"Helm waits for the rest", "helm", "", both, app("db", 2, starts("never"), deadline) + app("web", 2, starts("90s")), result.Failed, 90.7, "db:restart:1 web:restart:1"},
		{"it forces a conflict", "flux", "{kind: HelmRelease}", app("web", 1, spec("replicas: 2")) + scaled, app("web", 1, spec("replicas: 2")) + scaled, result.Complete, 5.5, "web:scale:2"},
		{"a dry run applies nothing", "flux", "{kind: Kustomization}", both, app("db", 2) + newSelector, result.Rejected, 0.5, "db:not-reached:1 web:refused:1"},
		{"force recreates", "flux", "{kind: Kustomization, spec: {force: true}}", both, app("db", 1) + newSelector, result.Complete, 0.5, "db:none:1 web:restart:1"},
		{"only a health check is awaited", "flux", "{kind: Kustomization, spec: {interval: 70s, healthChecks: [{kind: Deployment, name: db}]}}",
			both, app("db", 2, starts("50s")) + app("web", 2, starts("never")), result.TimedOut, 40.5, "db:restart:1 web:restart:1"},

		{"Helm keeps what asks for it", "helm", "", app("db", 1, meta("helm.sh/resource-policy: keep")) + app("web", 1), app("web", 1), result.Complete, 0.5, "web:none:1 db:left:1"},
		{"a removed API stops Helm at once", "helm3", "", both, app("db", 2) + strings.Replace(app("web", 1), "apps/v1", "extensions/v1beta1", 1), result.Rejected, 0.5, "db:not-reached:1 web:refused:1"},
		{"defaults restart nothing", "kubectl", "", app("web", 1), app("web", 1, func(w *fixture.Workload) { w.Pod = "dnsPolicy: ClusterFirst" }), result.Complete, 0.6, "web:none:1"},
		{"kubectl cannot follow OnDelete", "kubectl", "", "", app("db", 1, ofKind("StatefulSet"), spec("updateStrategy: {type: OnDelete}")), result.Failed, 0.6, "db:create:1"},
		{"the floor comes back", "helm3", "", app("web", 1, spec("replicas: 3")) + fixture.Autoscaler(3), app("web", 1) + fixture.Autoscaler(3), result.Complete, 2.5, "web:scale:3"},
		{"a chain of needs adds up", "helm", "", "", app("web", 1, meta("rollcast/needs: job/seed"), starts("1s")) + seedJob("1s", "rollcast/needs: db") + app("db", 1),
			result.Complete, 11.6, "web:create:1 db:create:1"},
	} {
		t.Run(c.with+" "+c.name, func(t *testing.T) {
			options := rollcast.ReleaseOptions{With: c.with}
			if c.declaration != "" {
				options.Declaration = []byte("---\n" + c.declaration)
			}
			got := releaseOf(t, c.old, c.now, options)
			seconds := float64(never)
			if got.Seconds != nil {
				seconds = got.Seconds.Typical
			}
			if got.Outcome != c.outcome || math.Abs(seconds-c.seconds) > 0.3 || actionsOf(got) != c.actions || len(got.Unread) > 0 {
				t.Errorf("%s after %v, with %s %v", got.Outcome, seconds, actionsOf(got), got.Unread)
			}
			if got.Measured == slices.Contains([]string{"argocd", "flux"}, c.with) {
				t.Errorf("measured is %v", got.Measured)
			}
		})
	}
}

func TestBreakEvenIsTheLastTimeThatCompletes(t *testing.T) {
	slow := spec("replicas: 4, " + fixture.Rolling(1, 0))
	for _, tool := range []string{"helm", "helm3", "kubectl", "argocd", "flux"} {
		options := rollcast.ReleaseOptions{With: tool, Timeout: "2m"}
		outcomeAt := func(startup string) *result.Release {
			return releaseOf(t, app("web", 1, slow), app("web", 2, slow, starts(startup)), options)
		}
		unknown := outcomeAt("")
		if !unknown.LowerBound || len(unknown.BreakEvens) != 1 {
			t.Fatalf("%s: %+v", tool, unknown.BreakEvens)
		}
		limit := unknown.BreakEvens[0].Seconds
		if outcomeAt(fmt.Sprint(limit, "s")).Outcome != result.Complete || outcomeAt(fmt.Sprint(limit+1, "s")).Outcome != result.TimedOut {
			t.Errorf("%s: %v is not the break-even", tool, limit)
		}
	}
}

func TestOnlyNewFindingsOfARelease(t *testing.T) {
	options := rollcast.ReleaseOptions{With: "helm", Timeout: "1m", OnlyNewFindings: true}
	for oldStart, want := range map[string]int{"10s": 1, "90s": 0} {
		got := releaseOf(t, app("web", 1, starts(oldStart)), app("web", 2, starts("90s")), options)
		if got.Outcome != result.TimedOut || len(got.Findings) != want {
			t.Errorf("from a start of %s: %s, with %+v", oldStart, got.Outcome, got.Findings)
		}
	}
}
