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
	request.Files = edits.Files
	if again := Fix(t.Context(), request); again.Error != "that finding is no longer there" {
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
