package pipeline

import (
	"fmt"
	"io"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
)

// RulesMarkdown writes the rule reference.
func RulesMarkdown(w io.Writer, docs []report.RuleDoc) error {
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
		for _, section := range doc.Sections() {
			fmt.Fprintf(&out, "\n**%s:** %s\n", section[0], strings.ReplaceAll(section[1], "<", "&lt;"))
		}
		if doc.Example != "" {
			fmt.Fprintf(&out, "\n```yaml\n%s\n```\n", doc.Example)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}
