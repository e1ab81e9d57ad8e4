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
	var lines []report.Fact
	var pools, compared markup
	if v.forecasts.Upgrade != nil {
		title, lines = report.UpgradeAnswer(v.forecasts.Upgrade)
		pools = when(len(v.forecasts.Upgrade.Pools) > 1, htmlTable("Pools", report.PoolTable(v.forecasts.Upgrade)))
		if len(v.forecasts.Upgrade.Comparisons) > 0 {
			verdict, t := report.ComparisonTable(v.forecasts.Upgrade.Comparisons)
			compared = join(el("p", nil, sentence(report.GreenOnlyIfSure(v.forecasts.Upgrade.Header, *m, []report.Span{verdict})...)), htmlTable("Surges compared", t))
		}
	} else {
		title, lines = report.DrainAnswer(v.forecasts.Drain)
	}
	// The card may be closed, so its headline has to hold the outage.
	return topCard("maintenance", "Nodes", report.WithOutage(title, *m), !v.inPage,
		compared, facts(lines), pools, nodesPicture(*m), v.parts(*m), nodeSteps(m.Timeline))
}

func (v view) parts(m result.Maintenance) markup {
	parts, quiet := report.Parts(m)
	return join(each(parts, func(part report.Part) markup {
		return join(when(part.Title != "", el("h2", nil, text(part.Title))),
			doubts(part.Doubts), each(report.BlockerLists(part.Maintenance), v.blockers), v.disruptions(part.Workloads, "What it does to each workload"))
	}), when(quiet != "", el("p", class("quiet"), text(quiet))))
}

func doubts(all []result.Doubt) markup {
	groups := report.GroupDoubts(all)
	return when(len(groups) > 0, el("h3", nil, text(report.DoubtsTitle)), each(groups[:min(len(groups), mostShown)], func(group []result.Doubt) markup {
		first := group[0]
		return card(result.Warning, first.Cause, report.DoubtSubject(group, 6), first.Reason, help("To settle it: ", first.Remedy))
	}), andMore(len(groups)))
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
	return card(severity, cause, subject, reason, setting, help("Fix: ", remedy))
}

func card(severity result.Severity, cause, subject, reason string, rest ...markup) markup {
	return el("article", class("finding "+string(severity)), el("p", class("finding-head"), el("span", class("badge"), text(cause)), el("strong", nil, text(subject))),
		el("p", nil, prose(reason)), join(rest...))
}

func help(label, remedy string) markup {
	return el("p", class("help"), el("strong", nil, text(label)), prose(remedy))
}

func (v view) disruptions(workloads []result.Disruption, title string) markup {
	hit := report.WorstFirst(workloads)
	if len(hit) == 0 {
		return markup{}
	}
	shown := hit[:min(len(hit), mostShown)]
	return join(htmlTable(title, report.DisruptionTable(shown)), andMore(len(hit)), each(report.GroupCauses(shown), func(g *report.CauseGroup) markup {
		return v.explanation(result.Warning, g.Cause.Cause, g.Subject(), g.Cause.Reason, g.Cause.Field, g.Cause.Remedy)
	}), lossGroups(report.DisruptedLosers(shown)))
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
