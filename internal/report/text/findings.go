package text

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// Of one rule's findings, so many are shown in full, and so many in all, unless the output is verbose.
const (
	mostInFull = 2
	mostListed = 12
)

// findings writes them grouped by rule, and returns the notes that it folded away.
func (p *printer) findings(findings []result.Finding, unfold bool) (folded []result.Finding) {
	unfold = unfold || p.options.Verbose
	for len(findings) > 0 {
		first := findings[0]
		if first.Severity == result.Note && !unfold {
			return findings
		}
		end := slices.IndexFunc(findings, func(f result.Finding) bool { return f.Rule != first.Rule || f.Severity != first.Severity })
		if end < 0 {
			end = len(findings)
		}
		p.group(findings[:end], unfold)
		findings = findings[end:]
	}
	return nil
}

func (p *printer) group(findings []result.Finding, unfold bool) {
	names := 0
	for _, f := range findings[min(mostInFull, len(findings)):min(mostListed, len(findings))] {
		names = max(names, width(report.Plain.Is(report.ShortName(f.Object))))
	}
	for i, f := range findings {
		switch {
		case i < mostInFull || unfold || len(findings) == mostInFull+1:
			p.finding(f)
			continue
		case i == mostInFull:
			p.gap()
			p.line(report.SeverityStyle(f.Severity).Of("%s[%s]", f.Severity, f.Rule), report.Plain.Of(", %d more (-v shows them in full):", len(findings)-i))
		case i == mostListed:
			p.line(report.Faint.Of("  and %d more", len(findings)-i))
			return
		}
		p.labelled(2, names+2, report.Plain.Is(report.ShortName(f.Object)), report.Faint.Is(location(f.Position)+report.HelmSuffix(f)))
	}
}

func location(at result.Position) string {
	if at.Line == 0 {
		return at.File
	}
	return fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Column)
}

func (p *printer) finding(f result.Finding) {
	p.gap()
	p.headline(location(f.Position), report.SeverityStyle(f.Severity).Of("%s[%s]", f.Severity, f.Rule), f.Message)
	labels := slices.Clone(f.Labels)
	gutter := 0
	for _, label := range labels {
		gutter = max(gutter, len(strconv.Itoa(label.Line))+2)
	}
	elsewhere := func(l result.Label) string { return map[bool]string{false: l.File}[l.File == f.File] }
	slices.SortStableFunc(labels, func(a, b result.Label) int {
		return cmp.Or(cmp.Compare(elsewhere(a), elsewhere(b)), a.Line-b.Line, a.Column-b.Column)
	})
	previous := result.Label{Position: result.Position{File: f.File}}
	for _, label := range labels {
		if label.File != previous.File {
			p.line(report.Bold.Of("%s:", location(label.Position)))
		}
		if label.File != previous.File || label.Line != previous.Line || label.Line == 0 || label.ExcerptColumn != previous.ExcerptColumn {
			number := strings.TrimPrefix(strconv.Itoa(label.Line), "0") // a rendered line has none
			p.line(report.Faint.Of("%*s | ", gutter, cmp.Or(number, "?")), report.Plain.Is(cmp.Or(label.Excerpt, label.Field)))
		}
		mark := "-"
		s := report.Cyan
		if label.Position == f.Position || label.Line == 0 && label.Field == f.Field {
			mark = "^"
			s = report.SeverityStyle(f.Severity)
		}
		p.underline(label, gutter, mark, s)
		previous = label
	}
	footnote := func(kind, text string) {
		p.wrap(gutter+9, spaces(gutter), report.Cyan.Of(" = %s: ", kind), report.Plain.Is(text))
	}
	mostNamed := 4
	if p.options.Verbose {
		mostNamed = len(f.Targets) + len(f.Others)
	}
	if shared := report.SharedBy(f, p.namesTargets, mostNamed); shared != "" {
		footnote("in", shared)
	}
	if report.HelmSource(f) != "" {
		footnote("from", f.HelmSource)
	}
	for _, note := range f.Notes {
		footnote("note", note)
	}
	footnote("help", f.Help)
}

// headline is FILE:LINE: LABEL: MESSAGE, with the message on a line of its own if it does not fit.
func (p *printer) headline(where string, label report.Span, message string) {
	head := report.Bold.Of("%s: ", where)
	text := report.Bold.Is(message)
	if width(head)+width(label)+2+width(text) <= Width {
		p.line(head, label, report.Plain.Is(": "), text)
		return
	}
	p.wrap(2, head, label, report.Plain.Is(":"))
	p.wrap(2, spaces(2), text)
}

func (p *printer) underline(label result.Label, gutter int, mark string, s report.Style) {
	line := []rune(report.Clean(label.Excerpt))
	from := min(max(label.Column-label.ExcerptColumn, 0), len(line))
	lead := width(report.Plain.Is(string(line[:from])))
	marks := max(width(report.Plain.Is(string(line[from:min(from+label.Width, len(line))]))), 1)
	const widestIndent = 60
	p.wrap(min(gutter+3+lead+marks+1, widestIndent), report.Faint.Of("%*s | ", gutter, ""), spaces(lead), s.Of("%s %s", strings.Repeat(mark, marks), label.Text))
}
