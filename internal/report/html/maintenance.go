package html

import (
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// mostShown is how many rows or causes of one list a report holds.
const mostShown = 200

func (v view) maintenance() *result.Maintenance {
	switch {
	case v.forecasts.Upgrade != nil && len(v.forecasts.Upgrade.Nodes) > 0:
		return &v.forecasts.Upgrade.Maintenance
	case v.forecasts.Drain != nil && len(v.forecasts.Drain.Nodes) > 0:
		return &v.forecasts.Drain.Maintenance
	}
	return nil
}

func (v view) maintenanceSection() markup {
	m := v.maintenance()
	switch {
	case v.forecasts.Upgrade != nil && v.forecasts.Upgrade.Outcome == result.NotForecast:
		return el("p", class("verdict"), sentence(report.NotForecastSentence(v.forecasts.Upgrade.Maintenance)...))
	case v.forecasts.Drain != nil && v.forecasts.Drain.Outcome == result.NotForecast:
		return el("p", class("verdict"), sentence(report.NotForecastSentence(v.forecasts.Drain.Maintenance)...))
	case m == nil:
		return markup{}
	}
	var title []report.Span
	var facts []report.Fact
	var compared markup
	if v.forecasts.Upgrade != nil {
		title, facts = report.UpgradeAnswer(v.forecasts.Upgrade)
		if len(v.forecasts.Upgrade.Comparisons) > 0 {
			verdict, t := report.ComparisonTable(v.forecasts.Upgrade.Comparisons)
			compared = join(el("p", nil, sentence(verdict)), htmlTable("Surges compared", t))
		}
	} else {
		title, facts = report.DrainAnswer(v.forecasts.Drain)
	}
	open := map[bool]string{false: "open"}[v.inPage]
	return el("details", attrs{"class", "card answer", "data-key", "maintenance", "data-topic", "maintenance", "open", open},
		el("summary", nil, el("span", class("topic"), text("Nodes")), el("h2", nil, sentence(title...))),
		el("div", class("inside"), compared,
			el("dl", class("facts"), each(facts, func(f report.Fact) markup {
				return el("div", nil, el("dt", nil, text(report.Capitalise(f.Label))), el("dd", nil, sentence(f.Text...)))
			})),
			nodesPicture(*m), each(report.BlockerLists(*m), v.blockers), v.disruptions(m.Workloads, "What it does to each workload"), nodeSteps(m.Timeline)))
}

func (v view) blockers(list report.BlockerList) markup {
	groups := report.GroupBlockers(list.Blockers)
	return when(len(groups) > 0, el("h3", nil, text(list.Title)), each(groups[:min(len(groups), mostShown)], func(group []result.Blocker) markup {
		first := group[0]
		return v.explanation(list.Severity, first.Cause, report.PodsOnNodes(group, 6), first.Reason, first.Field, first.Remedy)
	}), andMore(len(groups)))
}

func andMore(length int) markup {
	return when(length > mostShown, el("p", class("quiet"), textf("And %d more, which the JSON output lists.", length-mostShown)))
}

func (v view) explanation(severity result.Severity, cause, subject, reason string, field *result.Field, remedy string) markup {
	var setting markup
	if field != nil {
		setting = el("p", class("fields"), v.field(*field))
	}
	return el("article", class("finding "+string(severity)), el("p", class("finding-head"), el("span", class("badge"), text(cause)), el("strong", nil, text(subject))),
		el("p", nil, prose(reason)), setting, el("p", class("help"), el("strong", nil, text("Fix: ")), prose(remedy)))
}

func (v view) disruptions(workloads []result.Disruption, title string) markup {
	hit := report.WorstFirst(workloads)
	if len(hit) == 0 {
		return markup{}
	}
	shown := hit[:min(len(hit), mostShown)]
	return join(htmlTable(title, report.DisruptionTable(shown)), andMore(len(hit)), each(report.GroupCauses(shown), func(g *report.CauseGroup) markup {
		return v.explanation(result.Warning, g.Cause.Cause, g.Subject(), g.Cause.Reason, g.Cause.Field, g.Cause.Remedy)
	}))
}

func nodeSteps(steps []result.NodeStep) markup {
	const mostSteps = 1500
	title := words.Count(len(steps), "step")
	if len(steps) > mostSteps {
		title = "The first 1,500 of " + title
	}
	return when(len(steps) > 0, el("details", attrs{"class", "more", "data-key", "node-steps"}, el("summary", nil, text(title)),
		el("ol", class("steps"), each(steps[:min(len(steps), mostSteps)], func(s result.NodeStep) markup {
			return el("li", nil, el("span", class("time"), text(words.Tenths(s.At))), el("span", nil, text(s.Message), el("span", class("why"), text(report.Capitalise(s.Reason)))))
		}))))
}
