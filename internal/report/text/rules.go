package text

import (
	"io"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
)

// RuleList writes a line for each rule.
func RuleList(w io.Writer, docs []report.RuleDoc, options Options) error {
	p := newPrinter(options)
	t := report.Table{Header: []string{"RULE", "SEVERITY", "WHAT IT FINDS"}, LeftFrom: 1}
	for _, doc := range docs {
		t.Add(report.Bold.Is(doc.ID), report.SeverityStyle(doc.Severity).Is(string(doc.Severity)), report.Plain.Is(doc.Summary))
	}
	p.table(t, 0)
	return p.writeTo(w)
}

// Rule writes one rule's doc.
func Rule(w io.Writer, doc report.RuleDoc, options Options) error {
	p := newPrinter(options)
	p.wrap(2, report.SeverityStyle(doc.Severity).Of("%s[%s]", doc.Severity, doc.ID), report.Bold.Of(": %s", doc.Summary))
	p.gap()
	p.line(report.Bold.Is("What you see"))
	p.bullets(doc.Symptoms, report.Plain)
	for _, section := range doc.Sections() {
		p.gap()
		p.line(report.Bold.Is(section[0]))
		p.wrap(2, spaces(2), report.Plain.Is(section[1]))
	}
	p.gap()
	for line := range strings.Lines(doc.Example) {
		p.line(spaces(4), report.Cyan.Is(line))
	}
	p.gap()
	p.wrap(0, report.Faint.Of("To silence it, annotate the object with `rollcast/ignore: %s`, or add an entry to .rollcast.yaml.", doc.ID))
	return p.writeTo(w)
}
