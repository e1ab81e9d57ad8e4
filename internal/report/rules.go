package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/rollcast/rollcast/result"
)

// RuleDoc is a rule's doc, in plain text.
type RuleDoc struct {
	ID       string
	Severity result.Severity
	Summary  string
	Symptoms []string

	Why, Fires, Quiet, Fix, Example string
}

func (d RuleDoc) sections() [][2]string {
	return [][2]string{{"Why", d.Why}, {"Fires when", d.Fires}, {"Stays quiet when", d.Quiet}, {"Fix", d.Fix}}
}

// RuleList writes a line for each rule.
func RuleList(w io.Writer, docs []RuleDoc, options Options) error {
	p := newPrinter(options)
	t := table{header: []string{"RULE", "SEVERITY", "WHAT IT FINDS"}, leftFrom: 1}
	for _, doc := range docs {
		t.add(bold.is(doc.ID), severityStyle(doc.Severity).is(string(doc.Severity)), plain.is(doc.Summary))
	}
	p.table(t, 0)
	return p.writeTo(w)
}

// Rule writes one rule's doc.
func Rule(w io.Writer, doc RuleDoc, options Options) error {
	p := newPrinter(options)
	p.wrap(2, severityStyle(doc.Severity).of("%s[%s]", doc.Severity, doc.ID), bold.of(": %s", doc.Summary))
	p.gap()
	p.line(bold.is("What you see"))
	p.bullets(doc.Symptoms, plain)
	for _, section := range doc.sections() {
		p.gap()
		p.line(bold.is(section[0]))
		p.wrap(2, spaces(2), plain.is(section[1]))
	}
	p.gap()
	for line := range strings.Lines(doc.Example) {
		p.line(spaces(4), cyan.is(line))
	}
	p.gap()
	p.wrap(0, faint.of("To silence it, annotate the object with `rollcast/ignore: %s`, or add an entry to .rollcast.yaml.", doc.ID))
	return p.writeTo(w)
}

// RulesMarkdown writes the rule reference.
func RulesMarkdown(w io.Writer, docs []RuleDoc) error {
	var out strings.Builder
	out.WriteString("# Rules\n\n<!-- Generated from the rules' own docs by `make generate`. -->\n\n" +
		"An **error** will certainly fail or is rejected, a **warning** fails under ordinary conditions, and a **note** is a\n" +
		"trade-off worth knowing. `rollcast explain RULE` prints the same text, and [configuration](configuration.md) says how to\n" +
		"silence a rule. A workload is *served* when a Service that is not headless sends it requests; with no Service in the input,\n" +
		"when it declares a port that is not named for metrics or probes.\n\n| Rule | Severity | What it finds |\n|---|---|---|\n")
	for _, doc := range docs {
		fmt.Fprintf(&out, "| [%s](#%[1]s) | %s | %s |\n", doc.ID, doc.Severity, doc.Summary)
	}
	for _, doc := range docs {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n\n", doc.ID, doc.Summary)
		for _, symptom := range doc.Symptoms {
			fmt.Fprintf(&out, "- `%s`\n", symptom)
		}
		for _, section := range doc.sections() {
			fmt.Fprintf(&out, "\n**%s:** %s\n", section[0], strings.ReplaceAll(section[1], "<", "&lt;"))
		}
		if doc.Example != "" {
			fmt.Fprintf(&out, "\n```yaml\n%s\n```\n", doc.Example)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}
