package report

import (
	"fmt"
	"io"
	"slices"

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
	t := table{header: []string{"WORKLOAD", "PODS", "STEP", "ROLLOUT", "LEAST", "WAVES", "PEAK"}}
	title := func(r result.Rollout) string {
		name := shortName(r.Object)
		if r.Namespace != "" {
			name = r.Namespace + "/" + name
		}
		return name + inTarget(r.Target, p.namesTargets)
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
		t.add(slices.Concat([]span{plain.is(name), plain.of("%d", r.Replicas)}, rolloutCells(&r), []span{plain.of("%d", r.Waves), plain.of("%d", r.PeakPods)})...)
	}
	p.table(t, 0)
	for _, r := range rollouts {
		if r.Reason != nil {
			p.gap()
			p.wrap(2, bold.of("%s: ", title(r)), plain.is(*r.Reason))
		}
	}
	p.gap()
	p.wrap(0, faint.is("STEP: pods added/removed at once. LEAST: fewest serving. +: at least, as the start time is unknown. --workload NAME shows one rollout's chart and log."))
}

func (p *printer) rollout(r *result.Rollout, h result.Header, nameFile bool) {
	p.gap()
	title := greenOnlyIfCovered(h, []span{bold.of("%s: ", fullName(r.Object)+inTarget(r.Target, p.namesTargets)), rolloutOutcome(r)})
	if nameFile {
		title = append(title, faint.of("  %s", fileLine(r.File, r.Line)))
	}
	p.wrap(4, title...)
	if r.Reason != nil {
		p.wrap(2, spaces(2), plain.is(*r.Reason))
	}
	row := func(label string, text ...span) { p.labelled(2, 13, faint.is(label), text...) }
	serving := []span{servingStyle(r).of("never fewer than %d of %d", r.MinServing, r.Replicas)}
	if r.MinReady != r.MinServing || r.MinAvailable != r.MinServing {
		serving = append(serving, plain.of(" (ready %d, available %d)", r.MinReady, r.MinAvailable))
	}
	row("serving", serving...)
	peak := words.Count(r.PeakPods, "pod")
	if r.PeakWithTerminating > r.PeakPods {
		peak += fmt.Sprintf("; the nodes hold %d with those still terminating", r.PeakWithTerminating)
	}
	row("peak", plain.is(peak))
	if pace := fmt.Sprintf("%s, surge %d, unavailable %d", r.Strategy, r.MaxSurge, r.MaxUnavailable); r.Outcome == result.Complete {
		row("pace", plain.of("%s (%s)", words.Count(r.Waves, "wave"), pace))
	} else {
		row("strategy", plain.is(pace))
		row("pods then", plain.of("%d old and %d new, of which %d ready", r.Final.Old, r.Final.New, r.Final.Ready))
	}
	row("helm --wait", helmSentence(r)...)
	if len(r.Notes) > 0 {
		p.gap()
		p.bullets(r.Notes, plain)
	}
	if len(r.Alternatives) > 0 {
		p.gap()
		p.table(alternativesTable(r), 2)
	}
	p.rolloutChart(r.Timeline)
	p.log(r.Timeline)
	p.working(r.Working, r.File)
}

func helmSentence(r *result.Rollout) []span {
	h := r.Helm
	verdict := func(after *float64) span {
		if after == nil || *after > h.Timeout {
			return yellow.of("times out at %s", words.Seconds(h.Timeout))
		}
		if isBound(r) {
			return plain.of("passes after at least %s", wholeSeconds(*after))
		}
		return plain.of("passes after %s", wholeSeconds(*after))
	}
	helm3, helm4 := verdict(h.Helm3After), verdict(h.Helm4After)
	if helm3 == helm4 {
		return []span{helm4}
	}
	return []span{plain.is("Helm 4 "), helm4, plain.is("; Helm 3, which waits for fewer pods, "), helm3}
}

func alternativesTable(r *result.Rollout) table {
	t := table{header: []string{"WHAT IF", "TAKES", "WAVES", "LEAST SERVING", "PEAK", ""}, leftFrom: 5}
	this := result.Alternative{Change: "this rollout", Outcome: r.Outcome, Seconds: r.Seconds, Waves: r.Waves, MinServing: r.MinServing, PeakPods: r.PeakPods}
	for _, a := range append([]result.Alternative{this}, r.Alternatives...) {
		waves := plain.of("%d", a.Waves)
		if a.Outcome != result.Complete {
			waves = noValue
		}
		t.add(plain.is(a.Change), outcomeCell(a.Outcome, a.Seconds, isBound(r)), waves, plain.of("%d", a.MinServing), plain.of("%d", a.PeakPods), plain.is(a.Remark))
	}
	return t
}
