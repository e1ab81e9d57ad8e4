package html

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// timeline lists the steps. In the page, a slider moves through them.
func (v view) timeline(key string, steps []result.Step) markup {
	const mostInFull, mostSteps = 200, 1500
	end := axisEnd(steps[len(steps)-1].At)
	if len(steps) > mostInFull {
		steps = report.FoldSteps(steps)
	}
	steps = downsample(steps, mostSteps)
	list := el("details", attrs{"class", "more", "data-key", key + "steps"}, el("summary", nil, text(words.Count(len(steps), "step"))),
		el("ol", class("steps"), each(steps, func(s result.Step) markup {
			return el("li", attrs{"data-at", fmt.Sprint(s.At), "data-x", position(s.At, end)},
				el("span", class("time"), text(words.Tenths(s.At))),
				el("span", nil, text(s.Message), el("span", class("why"), text(report.Capitalise(s.Reason)))),
				el("span", class("counts"), textf("%d old, %d new, %d serving", s.Old, s.New, s.Serving)))
		})))
	if !v.inPage {
		return list
	}
	return el("div", attrs{"class", "scrubber", "data-end", fmt.Sprint(end)},
		el("input", attrs{"type", "range", "min", "0", "max", fmt.Sprint(end), "step", "any", "value", "0", "aria-label", "Time in the rollout"}),
		el("div", class("now"),
			el("button", attrs{"type", "button", "data-step", "-1", "aria-label", "Previous step"}, text("‹")),
			el("button", attrs{"type", "button", "data-step", "1", "aria-label", "Next step"}, text("›")),
			el("output", nil)),
		list)
}

// downsample keeps evenly spaced items, the first and the last among them.
func downsample[T any](items []T, most int) []T {
	if len(items) <= most {
		return items
	}
	kept := make([]T, most)
	for i := range kept {
		kept[i] = items[i*(len(items)-1)/(most-1)]
	}
	return kept
}
