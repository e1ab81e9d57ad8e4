package engine

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/result"
)

func restartLoop(t *testing.T) Request {
	t.Helper()
	data, err := os.ReadFile("../../examples/restart-loop/catalog.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return Request{Files: []File{{Name: "catalog.yaml", Text: string(data)}}}
}

func TestFixTakesAFindingOfTheForecast(t *testing.T) {
	request := restartLoop(t)
	findings := Answer(t.Context(), request).Findings
	request.Finding = findings[slices.IndexFunc(findings, func(f result.Finding) bool { return f.Fix != nil })]
	edits := Fix(t.Context(), request)
	if len(edits.Files) != 1 || !strings.Contains(edits.Files[0].Text, "startupProbe") {
		t.Fatalf("got %+v", edits)
	}
	request.Files = []File{edits.Files[0].File}
	if again := Fix(t.Context(), request); len(again.Mistakes) != 1 || again.Mistakes[0].Message != "that finding is no longer there" {
		t.Errorf("got %+v", again)
	}
}

// The report picks this figure out of the check's working by its name.
func TestARolloutKeepsTheWorkingOfABrokenVersion(t *testing.T) {
	page := Answer(t.Context(), restartLoop(t)).HTML
	if count := strings.Count(page, "<dt>A broken version</dt>"); count != 1 {
		t.Errorf("it is shown %d times", count)
	}
}

func TestTimesAreTakenAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"45": "45s", "45 s": "45s", "45 Seconds": "45s", "1.5 min": "1.5m", "1 min 30 s": "1m30s", "1m30s": "1m30s", "500ms": "500ms",
		"40-70": "40s-70s", "1 to 2 minutes": "1m-2m", "40s - 2m": "40s-2m", "never": "never", "1 30": "1 30", "": "",
	} {
		if got := asTime(typed); got != want {
			t.Errorf("%q became %q, want %q", typed, got, want)
		}
	}
}

func TestOnlyRollcastsOwnFlagsBecomeControls(t *testing.T) {
	const others = `<code>args: [--startup]</code> give helm --timeout 7m, or <a title="--rate">x=--rate</a> --rate-limit`
	got, named := inHTML("Give it with --startup. " + others)
	if got != `Give it with <span class="control">Start time</span>. `+others || !slices.Equal(named, []string{"startup"}) {
		t.Errorf("got %s, naming %v", got, named)
	}
}

func TestNodeCountIsOfferedOnlyWithoutNodes(t *testing.T) {
	request := restartLoop(t)
	request.Settings.NodeCount = "5"
	if forecast := Answer(t.Context(), request); !slices.Contains(forecast.Controls, "nodeCount") {
		t.Errorf("without Nodes, the controls are %v", forecast.Controls)
	}
	request.Files = append(request.Files, File{Name: "node.yaml", Text: "{apiVersion: v1, kind: Node, metadata: {name: n}}"})
	forecast := Answer(t.Context(), request)
	if slices.Contains(forecast.Controls, "nodeCount") || slices.Contains(forecast.Runs[0].Args, "--node-count") {
		t.Errorf("with a Node, the controls are %v and the command is %s", forecast.Controls, forecast.Runs[0].Command)
	}
}

func TestOnlyATemplateThatIsUnreadNeedsRendering(t *testing.T) {
	for text, want := range map[string]int{
		"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata:\n  template: |\n    {{ if .Values.a }}b{{ end }}\n": 0,
		"apiVersion: apps/v1\nkind: Deployment\nspec:\n  {{- if .Values.a }}\n  replicas: 1\n  {{- end }}\n":             1,
	} {
		if got := Answer(t.Context(), Request{Files: []File{{Name: "a.yaml", Text: text}}}).Renders; len(got) != want {
			t.Errorf("got %v for:\n%s", got, text)
		}
	}
}
