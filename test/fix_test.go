package test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/rollcast/rollcast/internal/compare"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

var corpus = flag.String("corpus", "", "a `folder` of more manifests to fix and tune")

// eachCase runs a test in a copy of every report case and example, with its arguments.
func eachCase(t *testing.T, test func(t *testing.T, args []string)) {
	reports, _ := filepath.Glob("testdata/reports/*/case.json")
	examples, _ := filepath.Glob("../examples/*/*.yaml")
	if *corpus != "" {
		more, _ := filepath.Glob(filepath.Join(*corpus, "*.yaml"))
		examples = append(examples, more...)
	}
	for _, path := range slices.Concat(reports, examples) {
		t.Run(path, func(t *testing.T) {
			args := []string{filepath.Base(path)}
			folder := t.TempDir()
			if filepath.Base(path) == "case.json" {
				args = readJSON[struct{ Command []string }](t, path).Command[1:]
			} else if !strings.HasPrefix(path, "../examples") {
				args = append(args, "--startup", "70s", "--shutdown", "40s") // so that there is something to fix
			}
			if err := os.CopyFS(folder, os.DirFS(filepath.Dir(path))); err != nil {
				t.Fatal(err)
			}
			t.Chdir(folder)
			test(t, args)
		})
	}
}

func TestFixesClearTheirFindingsOnceAndBringNoError(t *testing.T) {
	total := 0
	eachCase(t, func(t *testing.T, args []string) {
		_, before := runJSON[result.Check](t, "", args...)
		_, fix := runJSON[result.Fix](t, "", append([]string{"fix", "--write", "--rule", strings.Join(rules.IDs(), ",")}, args...)...)
		_, after := runJSON[result.Check](t, "", args...)
		total += len(fix.Fixes)
		offered := func(f result.Finding) bool { return f.Fix != nil }
		if i := slices.IndexFunc(after.Findings, offered); i >= 0 {
			t.Errorf("a fix is offered and not made: %s; %+v", after.Findings[i].Rule, fix.Unfixed)
		}
		added, cleared, _ := compare.Findings(before.Findings, after.Findings)
		if slices.ContainsFunc(added, func(f result.Finding) bool { return f.Severity == result.Error }) || len(after.Unread) > len(before.Unread) {
			t.Errorf("a new error: %+v %+v", added, after.Unread)
		}
		if slices.ContainsFunc(before.Findings, offered) && len(cleared) == 0 {
			t.Error("nothing was cleared")
		}
		if _, again, _ := run(t, "", append([]string{"fix"}, args...)...); again != "" {
			t.Errorf("a second run changes more:\n%s", again)
		}
	})
	t.Logf("%d fixes", total)
	if total == 0 {
		t.Error("no case has a fix")
	}
}

func TestTunedManifestsGiveThePromisedFigures(t *testing.T) {
	total := 0
	eachCase(t, func(t *testing.T, args []string) {
		if _, out, _ := run(t, "", append([]string{"tune"}, args...)...); out == "" {
			return // nothing in it rolls out
		}
		_, tune := runJSON[result.Tune](t, "", append([]string{"tune", "--write"}, args...)...)
		for _, p := range tune.Proposals {
			_, played := runJSON[result.Rollouts](t, "", append([]string{"rollout"}, args...)...)
			got := played.Rollouts[slices.IndexFunc(played.Rollouts, func(r result.Rollout) bool { return r.Object == p.Object })]
			if got.Outcome == result.Paused { // only tune plays a promotion at each pause
				_, again := runJSON[result.Tune](t, "", append([]string{"tune"}, args...)...)
				got = again.Proposals[slices.IndexFunc(again.Proposals, func(other result.Proposal) bool { return other.Object == p.Object })].Before
			}
			figures := func(r result.Rollout) []any {
				return []any{r.Outcome, *r.Seconds, r.MinServing, r.MinAvailable, r.PeakPods}
			}
			total += min(len(p.Changes), 1)
			if !reflect.DeepEqual(figures(got), figures(p.After)) {
				t.Errorf("%s: got %v, promised %v %s", p.Name, figures(got), figures(p.After), p.NotEdited)
			}
		}
	})
	t.Logf("%d workloads tuned", total)
	if total == 0 {
		t.Error("no case was tuned")
	}
}

const slowToStop = `apiVersion: apps/v1 # first
kind: Deployment
metadata: {name: web}
spec:
    selector: {matchLabels: {app: web}}
    template:
        metadata: {labels: {app: web}}
        spec:
            terminationGracePeriodSeconds: 30   # kept
            containers:
            - {name: 'web', image: "web"}
`

func TestOnlyTheLinesConcernedChange(t *testing.T) {
	block := slowToStop + "# café\n"
	fixed := strings.Replace(block, "30 ", "65 ", 1)
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	const flowPod = `{apiVersion: v1, kind: Pod, metadata: {annotations: {a: é}, name: a}, spec: {containers: [{name: a, image: a}]}}`
	const jsonPod = "{\n\t\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {\"name\": \"a\"},\n\t\"spec\": {\n\t\t\"containers\": [{\"name\": \"a\", \"image\": \"a\"}]\n\t}\n}"
	aliased := strings.NewReplacer("spec:\n    sel", "spec:\n    minReadySeconds: &n 30\n    sel", "30   #", "*n   #").Replace(block)
	anchored := strings.NewReplacer("30   #", "&n 30   #", "# café", "    minReadySeconds: *n").Replace(block)
	for name, c := range map[string][2]string{
		"block":        {block, fixed},
		"CRLF and BOM": {"\ufeff" + crlf(block), "\ufeff" + crlf(fixed)},
		"UTF-16":       {utf16(crlf(block)), utf16(crlf(fixed))},
		"no last end":  {strings.TrimSpace(block), strings.TrimSpace(fixed)},
		"flow":         {flowPod, strings.Replace(flowPod, "}]}}", "}], terminationGracePeriodSeconds: 65}}", 1)},
		"JSON":         {jsonPod, strings.Replace(jsonPod, "}]\n", "}],\n\t\t\"terminationGracePeriodSeconds\": 65\n", 1)},
		"alias":        {aliased, strings.Replace(aliased, "*n ", "65 ", 1)},
		"anchor":       {anchored, anchored},
	} {
		t.Run(name, func(t *testing.T) {
			path := writeFile(t, filepath.Join(t.TempDir(), "app.yaml"), c[0])
			_, _, said := run(t, "", "fix", path, "--shutdown", "60s", "--rule", "shutdown-exceeds-grace", "--write")
			if got := readFile(t, path); got != c[1] || !strings.Contains(said, "[shutdown-exceeds-grace]") {
				t.Errorf("got\n%s\nwant\n%s\n%s", got, c[1], said)
			}
		})
	}
}

func git(t *testing.T, stdin string, args ...string) {
	t.Helper()
	command := exec.Command(kube.Program(t, "git"), append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	command.Stdin = strings.NewReader(stdin)
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if said, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, said)
	}
}

func TestGitAppliesTheDiff(t *testing.T) {
	clean := readFile(t, "../examples/shop/checkout.yaml")
	for name, text := range map[string]string{"a b.yaml": clean, "crlf.yaml": strings.ReplaceAll(clean, "\n", "\r\n"), "bom.yaml": "\ufeff" + strings.TrimSpace(clean)} {
		t.Chdir(t.TempDir())
		absolute, _ := filepath.Abs(writeFile(t, name, text))
		_, diff, _ := run(t, "", "fix", absolute)
		git(t, diff, "apply")
		run(t, "", "fix", "--write", writeFile(t, "written.yaml", text))
		if got := readFile(t, name); got == text || got != readFile(t, "written.yaml") {
			t.Errorf("%s: the diff and --write differ:\n%s", name, diff)
		}
	}
}

func TestTuneKeepsItsLimitsAtAnAutoscalersCeiling(t *testing.T) {
	input := readFile(t, "../examples/slow-rollout/search.yaml") + `---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: search},
 spec: {minReplicas: 3, maxReplicas: 20, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: search}}}`
	for _, most := range []int{1, 3, 5} {
		path := writeFile(t, t.TempDir()+"/in.yaml", input)
		run(t, "", "tune", path, "--write", "--max-extra-pods", strconv.Itoa(most))
		_, played := runJSON[result.Rollouts](t, "", "rollout", path, "--replicas", "20")
		if r := played.Rollouts[0]; r.PeakPods > 20+most || r.MinAvailable < 20 {
			t.Errorf("at most %d extra pods: the peak is %d, and %d stay available", most, r.PeakPods, r.MinAvailable)
		}
	}
}
