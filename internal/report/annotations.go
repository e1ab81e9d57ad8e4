package report

import (
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// reviewed is what a pipeline is told about: a check's findings, or a diff's new ones.
func (f Forecasts) reviewed() (result.Header, []result.Finding) {
	if f.Diff != nil {
		return f.Diff.Header, f.Diff.NewFindings
	}
	return f.Check.Header, f.Check.Findings
}

// inRepository moves a position in rendered input to the top of the file that it was rendered from.
func inRepository(at result.Position) result.Position {
	name, rendered := strings.CutSuffix(at.File, words.Rendered)
	if rendered {
		at.Line, at.Column = 1, 1
	}
	at.File = path.Clean(name)
	return at
}

func advice(f result.Finding) string {
	return f.Message + helmSuffix(f) + ". " + capital(f.Help) + "."
}

// GitHub writes workflow commands, which GitHub Actions shows beside the lines.
func GitHub(w io.Writer, forecasts Forecasts) error {
	var out strings.Builder
	// Clean has already removed the line ends.
	message, property := strings.NewReplacer("%", "%25"), strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	annotate := func(level string, at result.Position, title, text string) {
		at = inRepository(at)
		fmt.Fprintf(&out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			level, property.Replace(Clean(at.File)), max(at.Line, 1), max(at.Column, 1), title, message.Replace(Clean(text)))
	}
	header, findings := forecasts.reviewed()
	for _, u := range header.Unread {
		annotate("error", result.Position{File: u.File, Line: u.Line}, "unread", u.Reason+"; "+u.Remedy)
	}
	levels := map[result.Severity]string{result.Error: "error", result.Warning: "warning", result.Note: "notice"}
	for _, f := range findings {
		annotate(levels[f.Severity], f.Position, f.Rule, advice(f))
	}
	_, err := io.WriteString(w, out.String())
	return err
}
