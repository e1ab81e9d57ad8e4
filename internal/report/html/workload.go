package html

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// mostPictured is the number of workloads that get pictures and working; the rest get their answers alone.
const mostPictured = 60

// brokenVersionFigure is the Name of the figure that works out Workload.BrokenRelease. A figure has no other identifier.
const brokenVersionFigure = "A broken version"

func (v view) workloadCards() markup {
	type instance struct {
		result.Object
		target string
		at     result.Position
	}
	played := map[instance]*result.Rollout{}
	if v.forecasts.Rollouts != nil {
		for i, r := range v.forecasts.Rollouts.Rollouts {
			played[instance{Object: r.Object, target: r.Target, at: r.Position}] = &v.forecasts.Rollouts.Rollouts[i]
		}
	}
	cards := []markup{el("p", class("verdict"), sentence(report.CheckVerdict(v.forecasts.Check)...),
		when(len(v.forecasts.Check.Findings) > 0 && !v.inPage, text(" "), el("a", attrs{"href", "#findings"}, text("See the findings")))), coveragePicture(v.forecasts.Check.Header)}
	serious := map[result.Object][]result.Finding{}
	for _, f := range v.forecasts.Check.Findings {
		for _, o := range append([]result.Object{f.Object}, f.Others...) {
			if f.Severity != result.Note {
				serious[o] = append(serious[o], f)
			}
		}
	}
	for i, w := range v.forecasts.Check.Workloads {
		own := slices.DeleteFunc(slices.Clone(serious[w.Object]), func(f result.Finding) bool { return w.Variant && f.File != w.File })
		for _, budget := range w.Budgets {
			own = append(own, serious[report.BudgetObject(w, budget)]...)
		}
		if report.HasSeveralTargets(v.forecasts.Check.Header) {
			own = slices.DeleteFunc(own, func(f result.Finding) bool { return !slices.Contains(f.Targets, w.Target) })
		}
		cards = append(cards, v.workloadCard(w, played[instance{Object: w.Object, target: w.Target, at: w.Position}], own, i < mostPictured))
	}
	return join(cards...)
}

func (v view) cardTitle(o result.Object, at result.Position, phrase string) markup {
	name := o.Name
	if o.Namespace != "" {
		name = o.Namespace + "/" + name
	}
	return el("header", nil, el("h2", nil, text(name)), el("span", class("quiet"), text(o.Kind+phrase)), v.fileLine(at))
}

func (v view) workloadCard(w result.Workload, played *result.Rollout, findings []result.Finding, pictured bool) markup {
	working := func(topic string) []result.Figure {
		return slices.DeleteFunc(slices.Clone(w.Working), func(f result.Figure) bool { return f.Topic != topic || !pictured })
	}
	key := report.FullName(w.Object) + "/"
	answers := []markup{v.startAnswer(key, w, working("start"), pictured)}
	switch {
	case played != nil && pictured:
		// A scenario has working of its own. It says what a broken version would do only if it tries other settings.
		figures := working("rollout")
		if len(played.Working) > 0 {
			figures = slices.Concat(played.Working, slices.DeleteFunc(figures, func(f result.Figure) bool { return f.Name != brokenVersionFigure || v.triesSettings }))
		}
		answers = append(answers, v.rolloutAnswer(key, played, figures, false))
	case played != nil:
		brief := *played
		brief.Timeline = nil
		answers = append(answers, v.rolloutAnswer(key, &brief, nil, false))
	case w.Rollout != nil:
		answers = append(answers, v.rolloutAnswer(key, w.Rollout, working("rollout"), false))
	}
	if w.Replicas != nil || w.DisruptionsAllowed != nil {
		answers = append(answers, v.drainAnswer(key, w, working("drain"), pictured))
	}
	answers = append(answers, v.shutdownAnswer(key, w, working("shutdown"), pictured))
	return el("section", attrs{"class", "card", "data-workload", key}, v.cardTitle(w.Object, w.Position, report.InTarget(w.Target, report.HasSeveralTargets(v.forecasts.Check.Header))+report.ReplicasPhrase(w)),
		when(w.Rejected, el("p", class("unread"), text(report.RejectedNotice))),
		each(findings, func(f result.Finding) markup {
			message := report.Capitalise(f.Message)
			if v.triesSettings {
				message = "As written, " + f.Message
			}
			return el("p", class("flag "+string(f.Severity)), el("span", class("badge"), text(string(f.Severity))), v.place(f.Position, text(message)))
		}), join(answers...))
}

// answer is one of the four: a figure and a sentence, which open into a picture and the working.
func (v view) answer(key, topic string, figure report.Span, summary markup, open bool, figures []result.Figure, inside ...markup) markup {
	attributes := attrs{"class", "answer", "data-key", key + topic, "data-topic", topic}
	if open {
		attributes = append(attributes, "open", "open")
	}
	headline := class(strings.TrimSpace("figure " + styleClasses[figure.Style]))
	for _, f := range figures {
		if at, found := firstPlace(f); found && v.inPage {
			headline = append(headline, positionData(at)...)
			break
		}
	}
	return el("details", attributes,
		el("summary", nil, el("span", class("topic"), text(report.Capitalise(topic))), el("span", headline, text(figure.Text)),
			el("span", class("says"), summary)),
		el("div", class("inside"), join(inside...), v.working(figures)))
}

func perContainer(w result.Workload, words func(result.Container) []report.Span) markup {
	return each(w.Containers, func(c result.Container) markup {
		spans := words(c)
		if len(w.Containers) > 1 {
			spans = append([]report.Span{report.Cyan.Of("%s: ", c.Name)}, spans...)
		} else {
			spans[0].Text = report.Capitalise(spans[0].Text)
		}
		return el("span", class("line-of"), sentence(spans...))
	})
}

func (v view) startAnswer(key string, w result.Workload, figures []result.Figure, pictured bool) markup {
	figure := report.StartBudgetCell(w, report.Plain.Is("no limit"))
	var pictures markup
	if pictured {
		pictures = each(w.Containers, startPicture)
	}
	said := perContainer(w, report.StartSentences(w))
	if w.Measured != nil {
		said = join(said, el("span", class("line-of"), sentence(report.Plain.Is("Measured from "), report.MeasuredSentence(w.Measured))))
	}
	return v.answer(key, "start", figure, said, false, figures, pictures)
}

func (v view) rolloutAnswer(key string, r *result.Rollout, figures []result.Figure, open bool) markup {
	figure := report.OutcomeCell(r.Outcome, r.Seconds, false)
	summary := report.RolloutSentence(r)
	if r.Outcome == result.Complete && r.Replicas > 0 {
		figure = report.BoundCell(report.ServingStyle(r), r.Seconds.Typical, report.IsBound(r))
		summary[0] = report.Plain.Is(words.Count(r.Waves, "wave"))
		if report.IsBound(r) && r.WaitsForStart {
			summary[0].Text += ", each longer by the unknown start time"
		}
	}
	summary[0].Text = report.Capitalise(summary[0].Text)
	said := el("span", class("line-of"), sentence(summary...))
	if r.Reason != nil {
		said = join(said, el("span", class("line-of"), text(*r.Reason)))
	}
	said = join(said, trafficLine(r.Traffic))
	inside := []markup{lossCauses(r.Traffic)}
	if len(r.Timeline) > 0 {
		inside = append(inside, bullets(r.Notes), rolloutPicture(r), v.timeline(key, r.Timeline))
	}
	if len(r.Timeline) > 0 && r.Helm != nil {
		inside = append(inside, el("p", nil, el("code", nil, text("helm --wait")), text(": "), sentence(report.HelmSentence(r)...), text(".")))
	}
	if len(r.Alternatives) > 0 {
		inside = append(inside, htmlTable("What if, for "+report.FullName(r.Object), report.AlternativesTable(r)))
	}
	return v.answer(key, "rollout", figure, said, open, figures, inside...)
}

func (v view) drainAnswer(key string, w result.Workload, figures []result.Figure, pictured bool) markup {
	figure := report.EvictCell(w)
	switch {
	case !report.IsEvicted(w):
		figure = report.Plain.Is("stays")
	case report.BlocksDrain(w):
		figure.Text = "blocked"
	case w.DisruptionsAllowed == nil && report.HidesBudgets(w):
		figure = report.UnknownCell
	default:
		figure.Text += " at once"
	}
	summary := report.DrainSentence(w)
	summary.Text = report.Capitalise(summary.Text)
	var inside markup
	if m := v.maintenance(); m != nil && pictured {
		own := slices.DeleteFunc(slices.Clone(m.Workloads), func(d result.Disruption) bool { return d.Object != w.Object })
		inside = join(nodesPicture(*m), v.disruptions(own, "What it does to "+report.FullName(w.Object)))
	} else if pictured {
		inside = each(v.forecasts.Check.Budgets, func(b result.Budget) markup { return when(slices.Contains(b.Workloads, w.Object), budgetPicture(b)) })
	}
	return v.answer(key, "drain", figure, sentence(summary), false, figures, inside)
}

func (v view) shutdownAnswer(key string, w result.Workload, figures []result.Figure, pictured bool) markup {
	figure := report.NoValue
	for _, c := range w.Containers {
		if c.Main {
			figure = report.StopCell(w).Style.Is(words.Seconds(c.SecondsToExit))
		}
	}
	var picture markup
	if slices.ContainsFunc(w.Containers, report.HidesShutdown) {
		figure = report.UnknownCell
		figures = nil
	} else if pictured {
		picture = shutdownPicture(w)
	}
	return v.answer(key, "shutdown", figure, perContainer(w, report.ShutdownSentence), false, figures, picture)
}
