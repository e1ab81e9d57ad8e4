// Package report holds the wording that more than one format uses: names, verdicts, sentences and the cells of
// tables, as styled spans. Its subpackages text, html and pipeline lay that out.
//
// All four read nothing but the types of result, and no format imports another, so the page links only html.
// Nothing here knows how wide a terminal is. Text enters a Span through Style.Is or Style.Of, which pass it to
// Clean, the one function that replaces control characters.
package report

import (
	"github.com/rollcast/rollcast/result"
)

// Forecasts are the results that one report shows. Any may be nil.
type Forecasts struct {
	Check    *result.Check
	Rollouts *result.Rollouts
	Release  *result.Release
	Drain    *result.Drain
	Upgrade  *result.Upgrade
	Status   *result.Status
	// Diff has no HTML; it is for the pipeline formats.
	Diff *result.Diff
}
