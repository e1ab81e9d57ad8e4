package text

import (
	"io"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Fix explains each fix, and what the other findings would need. It leaves the diffs to Patch.
func Fix(w io.Writer, fix *result.Fix, options Options) error {
	p := printerFor(fix.Header, options)
	var probeRules []string
	for _, f := range fix.Fixes {
		p.gap()
		p.wrap(2, report.Green.Of("fix[%s] ", f.Rule), report.Bold.Is(report.FullName(f.Object)), report.Faint.Is("  "+f.File))
		p.labelled(2, 11, report.Cyan.Is("change"), report.Plain.Is(f.Summary))
		if p.namesTargets {
			p.labelled(2, 11, report.Cyan.Is("in"), report.Plain.Is(words.List(f.Targets, mostListed)))
		}
		if len(f.Changes) > 0 {
			p.labelled(2, 11, report.Cyan.Is("figures"), report.Plain.Is(report.ChangesText(f.Changes)))
		}
		p.labelled(2, 11, report.Cyan.Is("trade-off"), report.Plain.Is(f.TradeOff))
		if f.Topic == "probes" && !slices.Contains(probeRules, f.Rule) {
			probeRules = append(probeRules, f.Rule)
		}
	}
	folded := 0
	for _, f := range fix.Unfixed {
		if f.Severity == result.Note && !p.options.Verbose && len(fix.Unfixed) > mostListed {
			folded++
			continue
		}
		p.gap()
		p.headline(location(f.Position), report.SeverityStyle(f.Severity).Of("not fixed[%s]", f.Rule), f.Message)
		p.labelled(2, 11, report.Cyan.Is("needs"), report.Plain.Is(f.Needs))
	}
	p.manualEdits(fix.ByHand)
	if fix.ShipApart {
		p.shipApart("--rule " + strings.Join(probeRules, ","))
	}
	p.caveats(fix.Header)
	p.gap()
	left := report.Plain.Of("; %s left", words.Count(len(fix.Unfixed), "finding"))
	if folded > 0 {
		left = report.Plain.Of("%s (-v lists the %d notes)", left.Text, folded)
	}
	p.line(report.Bold.Of("%d %s", len(fix.Fixes), words.Plural(len(fix.Fixes), "fix", "fixes")), left)
	return p.writeTo(w)
}

// manualEdits gives the changes that are in no diff, by the fields of the rendered object.
func (p *printer) manualEdits(edits []result.ManualEdit) {
	for _, edit := range edits {
		p.gap()
		p.wrap(2, report.Yellow.Is("by hand: "), report.Bold.Is(report.FullName(edit.Object)+" in "+edit.Target), report.Plain.Is(", as "+edit.Reason))
		for _, c := range edit.Changes {
			switch {
			case c.To == "":
				p.wrap(4, report.Plain.Of("  remove %s", c.Field))
			case c.From == "":
				p.wrap(4, report.Plain.Of("  add %s: %s", c.Field, c.To))
			default:
				p.wrap(4, report.Plain.Of("  set %s: %s (now %s)", c.Field, c.To, c.From))
			}
		}
	}
}

func (p *printer) shipApart(probesOnly string) {
	p.gap()
	p.wrap(2, report.Yellow.Is("Ship these apart: "), report.Plain.Of("probes and strategy both change, so a regression could not be put down to either. "+
		"From the original files, run this with `%s` and deploy; then run it again without.", probesOnly))
}

// Patch shows a unified diff to a reader.
func Patch(w io.Writer, diff string, options Options) error {
	p := newPrinter(options)
	styles := map[byte]report.Style{'+': report.Green, '-': report.Red, '@': report.Cyan}
	for line := range strings.Lines(diff) {
		p.line(styles[line[0]].Is(strings.TrimRight(line, "\r\n")))
	}
	return p.writeTo(w)
}
