// Package pipeline writes what programs read: JSON, SARIF, GitHub's annotations and Markdown.
//
// Each format escapes input in one place, so that a manifest cannot add a command, a link or a mention.
// Annotations and comments stay within GitHub's limits, and count what they leave out.
package pipeline

import (
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// findingsToReview is what a pipeline is told about: a check's findings, or a diff's new ones.
func findingsToReview(f report.Forecasts) (result.Header, []result.Finding) {
	if f.Diff != nil {
		return f.Diff.Header, f.Diff.NewFindings
	}
	if f.Release != nil {
		return f.Release.Header, f.Release.Findings
	}
	return f.Check.Header, f.Check.Findings
}

func findingMessage(f result.Finding, h result.Header) string {
	const mostNamed = 3
	text := f.Message + report.HelmSuffix(f)
	if shared := report.SharedBy(f, report.HasSeveralTargets(h), mostNamed); shared != "" {
		text += " (in " + shared + ")"
	}
	return text + ". " + report.Capitalise(f.Help) + "."
}

func notAnalysedText(left result.NotAnalysed) string {
	return report.FullName(left.Object) + " is not analysed: " + report.ReasonAndRemedy(left)
}
