package report

import (
	"io"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Fix explains each fix, and what the other findings would need. It leaves the diffs to Patch.
func Fix(w io.Writer, fix *result.Fix, options Options) error {
	p := printerFor(fix.Header, options)
	var probeRules []string
	for _, f := range fix.Fixes {
		p.gap()
		p.wrap(2, green.of("fix[%s] ", f.Rule), bold.is(fullName(f.Object)), faint.is("  "+f.File))
		p.labelled(2, 11, cyan.is("change"), plain.is(f.Summary))
		if p.namesTargets {
			p.labelled(2, 11, cyan.is("in"), plain.is(words.List(f.Targets, mostListed)))
		}
		if len(f.Changes) > 0 {
			p.labelled(2, 11, cyan.is("figures"), plain.is(changesText(f.Changes)))
		}
		p.labelled(2, 11, cyan.is("trade-off"), plain.is(f.TradeOff))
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
		p.headline(location(f.Position), severityStyle(f.Severity).of("not fixed[%s]", f.Rule), f.Message)
		p.labelled(2, 11, cyan.is("needs"), plain.is(f.Needs))
	}
	p.manualEdits(fix.ByHand)
	if fix.ShipApart {
		p.shipApart("--rule " + strings.Join(probeRules, ","))
	}
	p.caveats(fix.Header)
	p.gap()
	left := plain.of("; %s left", words.Count(len(fix.Unfixed), "finding"))
	if folded > 0 {
		left = plain.of("%s (-v lists the %d notes)", left.text, folded)
	}
	p.line(bold.of("%d %s", len(fix.Fixes), words.Plural(len(fix.Fixes), "fix", "fixes")), left)
	return p.writeTo(w)
}

// manualEdits gives the changes that are in no diff, by the fields of the rendered object.
func (p *printer) manualEdits(edits []result.ManualEdit) {
	for _, edit := range edits {
		p.gap()
		p.wrap(2, yellow.is("by hand: "), bold.is(fullName(edit.Object)+" in "+edit.Target), plain.is(", as "+edit.Reason))
		for _, c := range edit.Changes {
			switch {
			case c.To == "":
				p.wrap(4, plain.of("  remove %s", c.Field))
			case c.From == "":
				p.wrap(4, plain.of("  add %s: %s", c.Field, c.To))
			default:
				p.wrap(4, plain.of("  set %s: %s (now %s)", c.Field, c.To, c.From))
			}
		}
	}
}

func (p *printer) shipApart(probesOnly string) {
	p.gap()
	p.wrap(2, yellow.is("Ship these apart: "), plain.of("probes and strategy both change, so a regression could not be put down to either. "+
		"From the original files, run this with `%s` and deploy; then run it again without.", probesOnly))
}

func changesText(changes []result.Change) string {
	texts := make([]string, len(changes))
	for i, change := range changes {
		texts[i] = change.Text
	}
	return strings.Join(texts, ", ")
}

// Patch shows a unified diff to a reader.
func Patch(w io.Writer, diff string, options Options) error {
	p := newPrinter(options)
	styles := map[byte]style{'+': green, '-': red, '@': cyan}
	for line := range strings.Lines(diff) {
		p.line(styles[line[0]].is(strings.TrimRight(line, "\r\n")))
	}
	return p.writeTo(w)
}
