package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/pipeline"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/internal/words"
)

func (a *app) explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain [RULE | SYMPTOM]",
		Short: "Explain a rule, find the rule for a symptom, or list the rules",
		Example: `  rollcast explain
  rollcast explain pdb-blocks-drain
  rollcast explain "exceeded quota"`,
		ValidArgsFunction: cobra.FixedCompletions(rules.IDs(), cobra.ShellCompDirectiveNoFileComp),
	}
	var output, colour choice
	addChoice(command, &output, "output", "o", "format", "text", "markdown")
	addColour(command, &colour)
	command.RunE = func(_ *cobra.Command, args []string) error {
		query := strings.Join(args, " ")
		docs := ruleDocs(query)
		options := text.Options{Colour: a.usesColour(colour, a.streams.Out)}
		switch {
		case len(docs) == 0:
			if nearest, likely := words.Nearest(query, rules.IDs()); likely {
				return fmt.Errorf("there is no rule %q; did you mean %s?", query, nearest)
			}
			return fmt.Errorf("no rule has the id or symptom %q; `rollcast explain` lists the rules", query)
		case output.value == "markdown":
			return pipeline.RulesMarkdown(a.streams.Out, docs)
		case len(docs) == 1:
			return text.Rule(a.streams.Out, docs[0], options)
		default:
			return text.RuleList(a.streams.Out, docs, options)
		}
	}
	return command
}

// ruleDocs finds the rule with an id, or else those whose id or symptoms contain the query.
func ruleDocs(query string) []report.RuleDoc {
	exact := rules.Find(query)
	contains := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(query)) }
	var docs []report.RuleDoc
	for _, rule := range rules.All() {
		if doc := rule.Doc; rule == exact || exact == nil && (contains(rule.ID) || slices.ContainsFunc(doc.Symptoms, contains)) {
			docs = append(docs, report.RuleDoc{
				ID: rule.ID, Severity: rule.Severity, Summary: doc.Summary, Symptoms: doc.Symptoms,
				Why: doc.Why, Fires: doc.Fires, Quiet: doc.Quiet, Fix: doc.Fix, Example: doc.Example,
			})
		}
	}
	return docs
}
