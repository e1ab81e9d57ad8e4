package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// quietenProviders leaves no more than a note of what only the cluster's provider can change.
func (p *pass) quietenProviders() {
	owned := map[*manifest.Object]bool{}
	for _, w := range p.Cluster.Workloads {
		if w.ProviderOwned() {
			owned[&w.Object] = true
		}
	}
	isUsers := func(o *manifest.Object) bool { return !owned[o] && !cluster.ProviderOwns(o) }
	var kept []*finding
	for _, f := range p.findings {
		switch {
		case slices.ContainsFunc(f.about, isUsers):
		case f.Severity == result.Note:
			continue
		default:
			f.Severity = result.Note
			f.Fix = nil
			f.edits = nil
			f.Needs = ""
			f.help("the cluster's provider owns it and may undo an edit; change it through the provider's settings, if it has one")
		}
		kept = append(kept, f)
	}
	p.findings = kept
}

// alike is the same for findings that say the same of Pods or Jobs which something has stamped out.
type alike struct {
	rule, field string
	severity    result.Severity
	// owner is the finding's object without its name.
	owner  result.Object
	target string
	images string
	text   string
}

// foldIdentical makes one finding of those that differ only in the name of a cluster's Pod or Job.
// Manifests are left apart, as each has a line of its own to edit.
func (p *pass) foldIdentical(findings []*finding) (folded []*finding) {
	stamped := map[*manifest.Object]*cluster.Workload{}
	for _, w := range p.Cluster.Workloads {
		if (w.UID != "" || w.Template.Admitted) && (w.Descriptor().Bare || w.Kind == manifest.Job) {
			stamped[&w.Object] = w
		}
	}
	firsts := map[alike]*finding{}
	for _, f := range findings {
		w := stamped[f.about[0]]
		if w == nil {
			folded = append(folded, f)
			continue
		}
		key := alikeOf(f, w)
		if first := firsts[key]; first != nil {
			first.Others = append(first.Others, f.Object)
			continue
		}
		firsts[key] = f
		folded = append(folded, f)
	}
	for _, f := range folded {
		if len(f.Others) > 0 {
			f.note("this holds for %s with the same containers", words.Count(len(f.Others)+1, f.Kind))
		}
	}
	return folded
}

func alikeOf(f *finding, w *cluster.Workload) alike {
	var images []string
	for _, c := range w.Template.Containers {
		images = append(images, c.Repository())
	}
	return alike{
		rule:     f.Rule,
		field:    f.Field,
		severity: f.Severity,
		owner:    result.Object{Kind: f.Kind, Namespace: f.Namespace},
		target:   f.Target,
		images:   strings.Join(images, " "),
		text:     strings.ReplaceAll(fmt.Sprintln(f.Message, f.Notes), name(&w.Object), ""),
	}
}
