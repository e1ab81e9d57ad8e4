package html

import (
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var (
	movingBar  = barStyle{class: "available", meaning: "still moving", thickness: 1}
	mayEndBar  = barStyle{class: "ready", meaning: "ends within this", thickness: 1}
	stuckBar   = barStyle{class: "danger", meaning: "stuck", thickness: 1}
	patientBar = barStyle{class: "working", meaning: "Kubernetes still calls it Progressing", thickness: 0.45}
)

func (v view) statusSection() markup {
	status := v.forecasts.Status
	if status == nil {
		return markup{}
	}
	asOf := when(!status.At.IsZero(), el("p", nil, sentence(report.AsOf(status))))
	if len(status.Items) == 0 {
		return topCard("status", "Now", report.NothingInFlight(status), !v.inPage, asOf)
	}
	var cards []markup
	for i, item := range status.Items[:min(len(status.Items), mostShown)] {
		key := "status/" + report.FullName(item.Object)
		cards = append(cards, topCard(key, "Now", report.StatusTitle(status, item), !v.inPage,
			facts(report.StatusFacts(item)), when(i < mostPictured, inFlightPicture(item)), asOf))
	}
	return join(join(cards...), andMore(len(status.Items)),
		when(v.forecasts.Check != nil, el("p", class("quiet"), text("What follows is about the settings, for a version that works."))))
}

// inFlightPicture runs from now, and sets the time left beside the progress deadline.
func inFlightPicture(item result.InFlight) markup {
	const leastShown = 60
	l := lanes{title: "What is left for " + report.FullName(item.Object), tall: true}
	last := float64(leastShown)
	row := lane{label: item.Name, bars: []bar{{from: 0, to: forever, style: stuckBar}}, marks: []mark{{name: "now"}}}
	if left := item.SecondsLeft; left != nil {
		last = left.Max
		row.bars = []bar{{from: 0, to: left.Min, style: movingBar}, {from: left.Min, to: left.Max, style: mayEndBar}}
		row.marks = []mark{{at: left.Typical, name: "done in " + words.Seconds(left.Typical)}}
	}
	l.rows = append(l.rows, row)
	if d := item.Deadline; d != nil && d.FiresAfter > 0 && (d.Expected || item.SecondsLeft == nil) {
		last = max(last, d.FiresAfter)
		l.rows = append(l.rows, lane{
			label: "deadline", bars: []bar{{from: 0, to: d.FiresAfter, style: patientBar}},
			marks: []mark{{at: d.FiresAfter, name: "fires in " + words.Seconds(d.FiresAfter), class: "bad"}},
		})
	}
	l.end = axisEnd(last)
	return l.draw()
}
