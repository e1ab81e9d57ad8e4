package pipeline

import (
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// mostAnnotations is how many of each level GitHub shows for one step. It drops the rest without a word.
const mostAnnotations = 10

type annotation struct {
	at          result.Position
	title, text string
}

// GitHub writes workflow commands, which GitHub Actions shows beside the lines.
func GitHub(w io.Writer, forecasts report.Forecasts) error {
	header, findings := findingsToReview(forecasts)
	byLevel := map[string][]annotation{}
	for _, u := range header.Unread {
		byLevel["error"] = append(byLevel["error"], annotation{at: result.Position{File: u.File, Line: u.Line}, title: "unread", text: u.Reason + "; " + u.Remedy})
	}
	for _, group := range report.ByRemedy(header.NotAnalysed) {
		text := notAnalysedText(group[0])
		if len(group) > 1 {
			text += fmt.Sprintf(". So it is with %d more.", len(group)-1)
		}
		byLevel["notice"] = append(byLevel["notice"], annotation{at: group[0].Position, title: "not analysed", text: text})
	}
	levels := map[result.Severity]string{result.Error: "error", result.Warning: "warning", result.Note: "notice"}
	for _, f := range findings {
		byLevel[levels[f.Severity]] = append(byLevel[levels[f.Severity]], annotation{at: f.Position, title: f.Rule, text: findingMessage(f, header)})
	}
	var out strings.Builder
	for _, level := range []string{"error", "warning", "notice"} {
		all := byLevel[level]
		shown := all
		if len(all) > mostAnnotations {
			shown = all[:mostAnnotations-1]
		}
		for _, a := range shown {
			out.WriteString(a.command(level))
		}
		if more := len(all) - len(shown); more > 0 {
			fmt.Fprintf(&out, "::%s title=rollcast::%d more of %s are not annotated; run rollcast to see them all.\n", level, more, words.Count(len(all), level))
		}
	}
	out.WriteString(report.CoverageSpan(header).Text + "\n")
	_, err := io.WriteString(w, out.String())
	return err
}

// command is about the whole file where the line is not known.
func (a annotation) command(level string) string {
	// Clean removes the line ends.
	message := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	place := "file=" + property.Replace(report.Clean(path.Clean(a.at.File)))
	if a.at.Line > 0 {
		place += fmt.Sprintf(",line=%d,col=%d", a.at.Line, max(a.at.Column, 1))
	}
	return fmt.Sprintf("::%s %s,title=%s::%s\n", level, place, a.title, message.Replace(report.Clean(a.text)))
}
