package repository

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/result"
)

// certain allows for what a target may have that was not to be seen. An unknown never raises an error.
func (u *unit) certain(findings []result.Finding) (kept []result.Finding) {
	t := u.target
	if t == nil {
		return findings
	}
	kept = []result.Finding{}
	for _, f := range findings {
		isUnknown := false
		isDefault := false
		if len(t.Placeholders) > 0 || t.MayLackVariables() {
			isUnknown, isDefault = u.restsOnPlaceholder(f)
		}
		// The pods that a budget selects may be in the source that did not render.
		if isUnknown || t.Err != nil && f.Rule == "pdb-selects-nothing" {
			continue
		}
		if f.Rule == "immutable-field" && t.Recreates() {
			continue
		}
		if f.Severity == result.Error && (t.LacksValues || isDefault && t.MayLackVariables()) {
			f.Severity = result.Warning
			f.Notes = append(slices.Clone(f.Notes), "this is an error unless values that the repository does not show change it")
		}
		kept = append(kept, f)
	}
	slices.SortStableFunc(kept, func(a, b result.Finding) int { return rank[a.Severity] - rank[b.Severity] })
	return kept
}

// restsOnPlaceholder looks at where a finding's values were written: a template may have made a number of a
// placeholder, or Flux may have taken its default.
func (u *unit) restsOnPlaceholder(f result.Finding) (isUnknown, isDefault bool) {
	for _, label := range f.Labels {
		text := u.texts[label.File]
		if text == nil || text.Trace == nil {
			continue
		}
		from := sourceOf(text, label.Position, label.Field)
		_, found := from.Find()
		if written := found.Value.String(); !found.IsKey && strings.HasPrefix(written, "${") && document.HasPlaceholder(written) {
			isUnknown = isUnknown || !from.Computed
			isDefault = isDefault || from.Computed
		}
	}
	return isUnknown, isDefault
}
