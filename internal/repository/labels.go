package repository

import (
	"path"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/result"
)

// traced is a finding with its labels on the lines that wrote the values. Foreign is the spot of its own
// field if that is in someone else's chart.
func (r *Repository) traced(f result.Finding) (_ result.Finding, foreign string) {
	text, t := r.rendered(f.File)
	if text != nil {
		f = atOverride(f, text)
	}
	raw := f.Labels
	f.Labels = nil
	f.Notes = slices.Clone(f.Notes)
	r.traceAll(&f.Notes)
	for _, label := range raw {
		f.Labels = withLabel(f.Labels, r.tracedLabel(label))
	}
	if text == nil {
		return f, ""
	}
	from := sourceOf(text, f.Position, f.Field)
	f.Position = r.fieldPosition(f.Position, f.Field)
	switch anchor := t.At.Source(); {
	case from.Text != nil && from.Text.Foreign && anchor.Known():
		f.Labels = slices.DeleteFunc(f.Labels, func(label result.Label) bool { return label.Line == 0 })
		f.Labels = slices.Insert(f.Labels, 0, labelAt(anchor, "", "this installs it"))
		f.Notes = append(f.Notes, "the field comes from "+from.Text.Name+", which is not this repository's; change it through values or a patch")
		return f, from.String()
	case f.Line == 0:
		f.Notes = append(f.Notes, "the line that wrote "+f.Field+" could not be established")
	}
	return f, ""
}

// atOverride moves a finding from a field of the base or the chart to one that the target sets itself, if that is
// what its help says to change. The base is then not at fault, and may be sound for every other target.
func atOverride(f result.Finding, text *origin.Text) result.Finding {
	doc := text.DocumentAt(f.Line)
	if doc == nil || doc.Root().Get("kind") == nil {
		return f
	}
	home := doc.Root().Get("kind").Key.Source().Text
	isOverride := func(label result.Label) bool {
		from := sourceOf(text, label.Position, label.Field)
		isChartsOwn := home != nil && strings.Contains("/"+home.Name, "/templates/") && from.Known() &&
			strings.HasPrefix(from.Text.Name, strings.Split(home.Name, "templates/")[0]) &&
			(path.Base(from.Text.Name) == "values.yaml" || strings.Contains("/"+from.Text.Name, "/templates/"))
		return from.Known() && isOwn(from) && from.Text != home && !isChartsOwn
	}
	i := slices.IndexFunc(f.Labels, func(label result.Label) bool {
		key := label.Field[strings.LastIndexByte(label.Field, '.')+1:]
		return label.File == f.File && text.DocumentAt(label.Line) == doc && strings.Contains(f.Help, key) &&
			doc.Root().Get(origin.StepsOf(label.Field)...) != nil && isOverride(label)
	})
	if i <= 0 || isOverride(f.Labels[0]) {
		return f
	}
	f.Labels = slices.Concat(f.Labels[i:i+1], f.Labels[:i], f.Labels[i+1:])
	f.Position = f.Labels[0].Position
	f.Field = f.Labels[0].Field
	return f
}

// tracedLabel shows the rendered line if there is no other.
func (r *Repository) tracedLabel(label result.Label) result.Label {
	text, _ := r.rendered(label.File)
	if text == nil {
		return label
	}
	if from := sourceOf(text, label.Position, label.Field); from.Known() && from.Text.Trace == nil {
		return labelAt(from, label.Field, label.Text)
	}
	label.Position = result.Position{File: r.fieldPosition(label.Position, label.Field).File, Column: label.Column}
	return label
}

func labelAt(at origin.Spot, field, text string) result.Label {
	place := document.Place{File: at.Text.File(), Path: field, Line: int32(at.Line), Column: int32(at.Column), Width: int32(max(at.Width, 1))}
	label := place.Label()
	label.Text = text
	return label
}

// withLabel joins labels that have come to share a place.
func withLabel(labels []result.Label, label result.Label) []result.Label {
	i := slices.IndexFunc(labels, func(other result.Label) bool { return other.Position == label.Position && label.Line > 0 })
	if i < 0 {
		return append(labels, label)
	}
	if label.Text != "" && !strings.Contains(labels[i].Text, label.Text) {
		labels[i].Text = strings.TrimPrefix(labels[i].Text+", "+label.Text, ", ")
	}
	return labels
}
