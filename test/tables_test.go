package test

import (
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/result"
)

// These lists cannot follow from the tables in the code, so whoever adds to a table is told of them here.

func TestThePageAndTheDocsListEveryProvider(t *testing.T) {
	page := readFile(t, "../web/index.html")
	docs := readFile(t, "../docs/maintenance.md")
	for _, name := range sim.ProviderNames() {
		if !strings.Contains(page, `<option value="`+name+`">`) {
			t.Errorf("add %s to the providers in web/index.html", name)
		}
		if !strings.Contains(docs, "`"+name+"`") {
			t.Errorf("add %s to the providers in docs/maintenance.md", name)
		}
	}
}

func TestReportsAndTheDocumentedRoleKnowEveryWorkloadKind(t *testing.T) {
	role := readFile(t, "../docs/live.md")
	for _, kind := range manifest.WorkloadKinds() {
		if !strings.Contains(role, kind.Resource) {
			t.Errorf("add %s to the role in docs/live.md", kind.Resource)
		}
		worded := report.KindOf(result.Object{Kind: kind.Name})
		if kind.Rolls() && (worded == report.Kind{} || worded.KeepsPodNames != kind.Ordinals) {
			t.Errorf("add %s to the kinds in internal/report/kinds.go", kind.Name)
		}
	}
}
