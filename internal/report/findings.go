package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/result"
)

// Of one rule's findings, so many are shown in full, and so many in all, unless the output is verbose.
const (
	mostInFull = 2
	mostListed = 12
)

func severityStyle(s result.Severity) style {
	return map[result.Severity]style{result.Error: red, result.Warning: yellow, result.Note: blue}[s]
}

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
		names = max(names, width(plain.is(shortName(f.Object))))
	}
	for i, f := range findings {
		switch {
		case i < mostInFull || unfold || len(findings) == mostInFull+1:
			p.finding(f)
			continue
		case i == mostInFull:
			p.gap()
			p.line(severityStyle(f.Severity).of("%s[%s]", f.Severity, f.Rule), plain.of(", %d more (-v shows them in full):", len(findings)-i))
		case i == mostListed:
			p.line(faint.of("  and %d more", len(findings)-i))
			return
		}
		p.labelled(2, names+2, plain.is(shortName(f.Object)), faint.is(location(f.Position)+helmSuffix(f)))
	}
}

func helmSuffix(f result.Finding) string {
	if helmSource(f) == "" {
		return ""
	}
	return " (" + f.HelmSource + ")"
}

// helmSource is empty where the finding is shown in that template anyway.
func helmSource(f result.Finding) string {
	_, template, _ := strings.Cut(f.HelmSource, "/templates/")
	if slices.ContainsFunc(f.Labels, func(l result.Label) bool { return strings.HasSuffix(l.File, "templates/"+template) }) {
		return ""
	}
	return f.HelmSource
}

func location(at result.Position) string {
	if at.Line == 0 {
		return at.File
	}
	return fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Column)
}

func (p *printer) finding(f result.Finding) {
	p.gap()
	p.headline(location(f.Position), severityStyle(f.Severity).of("%s[%s]", f.Severity, f.Rule), f.Message)
	labels, gutter := slices.Clone(f.Labels), 0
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
			p.line(bold.of("%s:", location(label.Position)))
		}
		if label.File != previous.File || label.Line != previous.Line || label.Line == 0 || label.ExcerptColumn != previous.ExcerptColumn {
			number := strings.TrimPrefix(strconv.Itoa(label.Line), "0") // a rendered line has none
			p.line(faint.of("%*s | ", gutter, cmp.Or(number, "?")), plain.is(cmp.Or(label.Excerpt, label.Field)))
		}
		mark, s := "-", cyan
		if label.Position == f.Position || label.Line == 0 && label.Field == f.Field {
			mark, s = "^", severityStyle(f.Severity)
		}
		p.underline(label, gutter, mark, s)
		previous = label
	}
	footnote := func(kind, text string) { p.wrap(gutter+9, spaces(gutter), cyan.of(" = %s: ", kind), plain.is(text)) }
	mostNamed := 4
	if p.options.Verbose {
		mostNamed = len(f.Targets) + len(f.Others)
	}
	if shared := sharedBy(f, p.namesTargets, mostNamed); shared != "" {
		footnote("in", shared)
	}
	if helmSource(f) != "" {
		footnote("from", f.HelmSource)
	}
	for _, note := range f.Notes {
		footnote("note", note)
	}
	footnote("help", f.Help)
}

// headline is FILE:LINE: LABEL: MESSAGE, with the message on a line of its own if it does not fit.
func (p *printer) headline(where string, label span, message string) {
	head, text := bold.of("%s: ", where), bold.is(message)
	if width(head)+width(label)+2+width(text) <= Width {
		p.line(head, label, plain.is(": "), text)
		return
	}
	p.wrap(2, head, label, plain.is(":"))
	p.wrap(2, spaces(2), text)
}

func (p *printer) underline(label result.Label, gutter int, mark string, s style) {
	line := []rune(Clean(label.Excerpt))
	from := min(max(label.Column-label.ExcerptColumn, 0), len(line))
	lead := width(plain.is(string(line[:from])))
	marks := max(width(plain.is(string(line[from:min(from+label.Width, len(line))]))), 1)
	const widestIndent = 60
	p.wrap(min(gutter+3+lead+marks+1, widestIndent), faint.of("%*s | ", gutter, ""), spaces(lead), s.of("%s %s", strings.Repeat(mark, marks), label.Text))
}

func countByRule(findings []result.Finding) string {
	var rules []string
	counts := map[string]int{}
	for _, f := range findings {
		if counts[f.Rule]++; counts[f.Rule] == 1 {
			rules = append(rules, f.Rule)
		}
	}
	for i, rule := range rules {
		rules[i] = fmt.Sprintf("%s (%d)", rule, counts[rule])
	}
	return strings.Join(rules, ", ")
}
