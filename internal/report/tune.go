package report

import (
	"cmp"
	"io"
	"strings"

	"github.com/rollcast/rollcast/result"
)

// Tune shows each workload's trade-off and the pick. It leaves the diffs to Patch.
func Tune(w io.Writer, tune *result.Tune, options Options) error {
	p := printerFor(tune.Header, options)
	block := func(o result.Object, at result.Position, target string, rows table, verdict []span) {
		p.gap()
		p.wrap(2, bold.is(fullName(o)+inTarget(target, p.namesTargets)), faint.is("  "+fileLine(at.File, at.Line)))
		p.table(rows, 2)
		p.wrap(4, append([]span{spaces(2)}, verdict...)...)
	}
	for _, proposal := range tune.Proposals {
		block(proposal.Object, proposal.Position, proposal.Target, optionsTable(proposal.Options, proposal.Before.LowerBound), pickVerdict(proposal))
	}
	for _, unmet := range tune.Unmet {
		block(unmet.Object, unmet.Position, unmet.Target, optionsTable(unmet.Options, false), unmetVerdict(unmet))
	}
	p.manualEdits(tune.ByHand)
	if tune.ShipApart {
		p.shipApart("--only probes")
	}
	p.caveats(tune.Header)
	return p.writeTo(w)
}

func pickVerdict(p result.Proposal) []span {
	if len(p.Changes) == 0 && p.Needs != "" {
		return []span{yellow.is("No pick. "), plain.is("It needs " + p.Needs + ".")}
	}
	if len(p.Changes) == 0 {
		return []span{green.is("Best as it is.")}
	}
	changes := make([]string, len(p.Changes))
	for i, c := range p.Changes {
		changes[i] = fieldName(c.Field) + " " + c.From + " to " + c.To
	}
	verdict := []span{green.is("Pick: "), plain.is(strings.Join(changes, ", ") + ".")}
	if p.NotEdited != "" {
		verdict = append(verdict, yellow.of(" It is not in the diff: %s.", p.NotEdited))
	}
	if p.Needs != "" {
		verdict = append(verdict, plain.is(" A faster pick needs "+p.Needs+"."))
	}
	return verdict
}

func unmetVerdict(u result.Unmet) []span {
	return []span{red.is("Nothing meets the limits. "), plain.is(strings.TrimSuffix(u.Reason, ".") + ".")}
}

// fieldName is the end of a field's path, with its probe if it has one.
func fieldName(field string) string {
	parts := strings.Split(field, ".")
	if n := len(parts); n > 1 && strings.HasSuffix(parts[n-2], "Probe") {
		return strings.Join(parts[n-2:], ".")
	}
	return parts[len(parts)-1]
}

func optionsTable(options []result.Option, isBound bool) table {
	t := table{header: []string{"", "TIME", "LEAST SERVING", "EXTRA PODS", "CPU", "MEMORY", "SETTINGS"}, leftFrom: 6}
	short := strings.NewReplacer("Probe.periodSeconds", " period", "Probe.failureThreshold", " failures")
	for _, o := range options {
		var settings []string
		for _, c := range o.Changes {
			settings = append(settings, short.Replace(fieldName(c.Field))+" "+c.To)
		}
		mark := ""
		s := plain
		described := cmp.Or(strings.Join(settings, ", "), "as written")
		if o.Picked {
			mark = "pick"
			s = green
		} else if len(o.Breaks) > 0 {
			s = faint
			described += " (fails " + strings.Join(o.Breaks, ", ") + ")"
		}
		time := s.is(string(o.Outcome))
		if o.Outcome == result.Complete && o.Seconds != nil {
			time = boundCell(s, o.Seconds.Typical, isBound)
		}
		t.add(s.is(mark), time, s.of("%d", o.MinServing), s.of("%d", o.ExtraPods),
			s.is(cmp.Or(o.ExtraCPU, "-")), s.is(cmp.Or(o.ExtraMemory, "-")), s.is(described))
	}
	return t
}

// TuneFragment is the same for the page.
func TuneFragment(tune *result.Tune) string {
	block := func(o result.Object, rows table, verdict []span) markup {
		return join(el("h3", nil, text(fullName(o))), htmlTable("Settings for "+fullName(o), rows), el("p", nil, sentence(verdict...)))
	}
	return join(
		each(tune.Proposals, func(p result.Proposal) markup {
			return block(p.Object, optionsTable(p.Options, p.Before.LowerBound), pickVerdict(p))
		}),
		each(tune.Unmet, func(u result.Unmet) markup { return block(u.Object, optionsTable(u.Options, false), unmetVerdict(u)) }),
		when(tune.ShipApart, el("p", class("warn"), prose("Probes and strategy both change. Ship them apart, probes first: `rollcast tune --only probes`."))),
	).source
}
