package cli

import (
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/html"
	"github.com/rollcast/rollcast/internal/report/pipeline"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/result"
)

// pipelineFormats are for the commands that have findings.
var pipelineFormats = []string{"sarif", "github", "markdown"}

// addFailOn adds the flag, and returns its test.
func addFailOn(command *cobra.Command) (fails func([]result.Finding) bool) {
	var failOn choice
	addChoice(command, &failOn, "fail-on", "", "severity to exit 1 at", "error", "warning", "note", "never")
	return func(findings []result.Finding) bool {
		return failOn.value != "never" && slices.ContainsFunc(findings, func(f result.Finding) bool {
			return f.Severity.AtLeast(result.Severity(failOn.value))
		})
	}
}

func addColour(command *cobra.Command, c *choice) {
	addChoice(command, c, "color", "", "colour; auto honours NO_COLOR", "auto", "always", "never")
}

func (a *app) usesColour(c choice, stream io.Writer) bool {
	return c.value == "always" || c.value == "auto" && isTerminal(stream) && os.Getenv("NO_COLOR") == ""
}

// finish writes a result and sets the exit status. Input that could not be read outranks a failure.
func finish[T any](a *app, s *commonFlags, document *T, header result.Header, failed bool, writeText func(io.Writer, *T, text.Options) error, forecasts report.Forecasts) error {
	switch {
	case len(header.Unread) > 0 || s.search.strict && len(header.NotAnalysed) > 0:
		a.status = statusBadInput
	case failed:
		a.status = statusFailed
	default:
		a.status = statusOK
	}
	a.progress.stop()
	switch s.output.value {
	case "json":
		return pipeline.JSON(a.streams.Out, document)
	case "html":
		return html.Report(a.streams.Out, forecasts)
	case "sarif":
		return pipeline.SARIF(a.streams.Out, forecasts, ruleDocs(""), buildVersion())
	case "github":
		return pipeline.GitHub(a.streams.Out, forecasts)
	case "markdown":
		return pipeline.Markdown(a.streams.Out, forecasts)
	}
	return writeText(a.streams.Out, document, text.Options{Colour: a.usesColour(s.colour, a.streams.Out), Verbose: s.verbose})
}
