package text

import (
	"fmt"
	"io"
	"slices"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// mostRolloutsInFull is the number of rollouts up to which each gets its chart and log.
const mostRolloutsInFull = 3

// Rollouts writes each rollout's answer, chart and log, or a table if there are many.
func Rollouts(w io.Writer, rollouts *result.Rollouts, options Options) error {
	p := printerFor(rollouts.Header, options)
	if len(rollouts.Rollouts) > mostRolloutsInFull && !options.Verbose {
		p.rolloutTable(rollouts.Rollouts)
	} else {
		for i := range rollouts.Rollouts {
			p.rollout(&rollouts.Rollouts[i], rollouts.Header, len(rollouts.Rollouts) > 1)
		}
	}
	p.caveats(rollouts.Header)
	return p.writeTo(w)
}

func (p *printer) rolloutTable(rollouts []result.Rollout) {
	t := report.Table{Header: []string{"WORKLOAD", "PODS", "STEP", "ROLLOUT", "LEAST", "LOST", "WAVES", "PEAK"}}
	title := func(r result.Rollout) string {
		name := report.ShortName(r.Object)
		if r.Namespace != "" {
			name = r.Namespace + "/" + name
		}
		return name + report.InTarget(r.Target, p.namesTargets)
	}
	seen := map[result.Object]int{}
	for _, r := range rollouts {
		seen[r.Object]++
	}
	for _, r := range rollouts {
		name := title(r)
		if seen[r.Object] > 1 && !p.namesTargets {
			name += " (" + r.File + ")"
		}
		t.Add(slices.Concat([]report.Span{report.Plain.Is(name), report.Plain.Of("%d", r.Replicas)}, rolloutCells(&r), []report.Span{report.Plain.Of("%d", r.Waves), report.Plain.Of("%d", r.PeakPods)})...)
	}
	p.table(t, 0)
	for _, r := range rollouts {
		if r.Reason != nil {
			p.gap()
			p.wrap(2, report.Bold.Of("%s: ", title(r)), report.Plain.Is(*r.Reason))
		}
	}
	p.gap()
	p.wrap(0, report.Faint.Is("STEP: pods added/removed at once. LEAST: fewest serving. "+report.LossLegend+" +: at least, as the start time is unknown. --workload NAME shows one rollout's chart and log."))
}

func (p *printer) rollout(r *result.Rollout, h result.Header, nameFile bool) {
	p.gap()
	title := report.GreenOnlyIfCovered(h, []report.Span{report.Bold.Of("%s: ", report.FullName(r.Object)+report.InTarget(r.Target, p.namesTargets)), report.RolloutOutcome(r)})
	if nameFile {
		title = append(title, report.Faint.Of("  %s", report.FileLine(r.File, r.Line)))
	}
	p.wrap(4, title...)
	if r.Reason != nil {
		p.wrap(2, spaces(2), report.Plain.Is(*r.Reason))
	}
	row := func(label string, text ...report.Span) { p.labelled(2, 13, report.Faint.Is(label), text...) }
	serving := []report.Span{report.ServingStyle(r).Of("never fewer than %d of %d", r.MinServing, r.Replicas)}
	if r.MinReady != r.MinServing || r.MinAvailable != r.MinServing {
		serving = append(serving, report.Plain.Of(" (ready %d, available %d)", r.MinReady, r.MinAvailable))
	}
	row("serving", serving...)
	if r.Traffic != nil {
		row("requests", report.TrafficSentence(r.Traffic, "a deploy")...)
		p.lossCauses(r.Traffic, 15)
	}
	peak := words.Count(r.PeakPods, "pod")
	if r.PeakWithTerminating > r.PeakPods {
		peak += fmt.Sprintf("; the nodes hold %d with those still terminating", r.PeakWithTerminating)
	}
	row("peak", report.Plain.Is(peak))
	if pace := fmt.Sprintf("%s, surge %d, unavailable %d", r.Strategy, r.MaxSurge, r.MaxUnavailable); r.Outcome == result.Complete {
		row("pace", report.Plain.Of("%s (%s)", words.Count(r.Waves, "wave"), pace))
	} else {
		row("strategy", report.Plain.Is(pace))
		row("pods then", report.Plain.Of("%d old and %d new, of which %d ready", r.Final.Old, r.Final.New, r.Final.Ready))
	}
	if r.Helm != nil {
		row("helm --wait", report.HelmSentence(r)...)
	}
	if len(r.Notes) > 0 {
		p.gap()
		p.bullets(r.Notes, report.Plain)
	}
	if len(r.Alternatives) > 0 {
		p.gap()
		p.table(report.AlternativesTable(r), 2)
	}
	p.rolloutChart(r.Timeline, r.Traffic)
	p.log(r.Timeline)
	p.working(r.Working, r.File)
}
