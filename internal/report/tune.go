package report

import (
	"cmp"
	"strings"

	"github.com/rollcast/rollcast/result"
)

// PickVerdict says what tune would change, and what keeps it from more.
func PickVerdict(p result.Proposal) []Span {
	if len(p.Changes) == 0 && p.Needs != "" {
		return []Span{Yellow.Is("No pick. "), Plain.Is("It needs " + p.Needs + ".")}
	}
	if len(p.Changes) == 0 {
		return []Span{Green.Is("Best as it is.")}
	}
	changes := make([]string, len(p.Changes))
	for i, c := range p.Changes {
		changes[i] = fieldName(c.Field) + " " + c.From + " to " + c.To
	}
	verdict := []Span{Green.Is("Pick: "), Plain.Is(strings.Join(changes, ", ") + ".")}
	if p.NotEdited != "" {
		verdict = append(verdict, Yellow.Of(" It is not in the diff: %s.", p.NotEdited))
	}
	if p.Needs != "" {
		verdict = append(verdict, Plain.Is(" A faster pick needs "+p.Needs+"."))
	}
	return verdict
}

// UnmetVerdict says why no settings meet the limits.
func UnmetVerdict(u result.Unmet) []Span {
	return []Span{Red.Is("Nothing meets the limits. "), Plain.Is(strings.TrimSuffix(u.Reason, ".") + ".")}
}

// fieldName is the end of a field's path, with its probe if it has one.
func fieldName(field string) string {
	parts := strings.Split(field, ".")
	if n := len(parts); n > 1 && strings.HasSuffix(parts[n-2], "Probe") {
		return strings.Join(parts[n-2:], ".")
	}
	return parts[len(parts)-1]
}

// OptionsTable has a row for each set of settings that tune tried.
func OptionsTable(options []result.Option, isBound bool) Table {
	t := Table{Header: []string{"", "TIME", "LEAST SERVING", "EXTRA PODS", "CPU", "MEMORY", "SETTINGS"}, LeftFrom: 6}
	short := strings.NewReplacer("Probe.periodSeconds", " period", "Probe.failureThreshold", " failures")
	for _, o := range options {
		var settings []string
		for _, c := range o.Changes {
			settings = append(settings, short.Replace(fieldName(c.Field))+" "+c.To)
		}
		mark := ""
		s := Plain
		described := cmp.Or(strings.Join(settings, ", "), "as written")
		if o.Picked {
			mark = "pick"
			s = Green
		} else if len(o.Breaks) > 0 {
			s = Faint
			described += " (fails " + strings.Join(o.Breaks, ", ") + ")"
		}
		time := s.Is(string(o.Outcome))
		if o.Outcome == result.Complete && o.Seconds != nil {
			time = BoundCell(s, o.Seconds.Typical, isBound)
		}
		t.Add(s.Is(mark), time, s.Of("%d", o.MinServing), s.Of("%d", o.ExtraPods),
			s.Is(cmp.Or(o.ExtraCPU, "-")), s.Is(cmp.Or(o.ExtraMemory, "-")), s.Is(described))
	}
	return t
}
