package html

import (
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

var failingBar = barStyle{class: "danger", meaning: "some requests fail", thickness: 1}

// failingLane is the band of a rollout's picture in which requests fail.
func failingLane(t *result.Traffic) lane {
	row := lane{label: "requests"}
	for _, span := range downsample(t.Failing, 400) {
		row.bars = append(row.bars, bar{from: span.From, to: span.To, style: failingBar})
	}
	return row
}

func trafficLine(t *result.Traffic) markup {
	if t == nil {
		return markup{}
	}
	return el("span", class("line-of"), text("Requests: "), sentence(report.TrafficSentence(t, "a deploy")...))
}

func lossCauses(t *result.Traffic) markup {
	if !report.LosesRequests(t) {
		return markup{}
	}
	return el("ul", class("bullets"), each(t.Causes, func(c result.LossCause) markup { return el("li", nil, sentence(report.LossLine(c)...)) }))
}

func lossGroups(groups []report.LossGroup) markup {
	return when(len(groups) > 0, el("p", class("quiet"), text(report.LossLegend)),
		el("ul", class("bullets"), each(groups, func(g report.LossGroup) markup { return el("li", nil, sentence(g.Line()...)) })))
}
