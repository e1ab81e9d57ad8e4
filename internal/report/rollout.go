package report

import (
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// HelmSentence says what `helm --wait` would report, by Helm's version where that matters.
func HelmSentence(r *result.Rollout) []Span {
	h := r.Helm
	verdict := func(after *float64) Span {
		if after == nil || *after > h.Timeout {
			return Yellow.Of("times out at %s", words.Seconds(h.Timeout))
		}
		if IsBound(r) {
			return Plain.Of("passes after at least %s", wholeSeconds(*after))
		}
		return Plain.Of("passes after %s", wholeSeconds(*after))
	}
	helm3 := verdict(h.Helm3After)
	if fails := h.Helm4FailsAfter; fails != nil && *fails <= h.Timeout {
		return []Span{Plain.Is("Helm 4 "), Red.Of("fails at the deadline, after %s", wholeSeconds(*fails)), Plain.Is("; Helm 3, which ignores that, "), helm3}
	}
	helm4 := verdict(h.Helm4After)
	if helm3 == helm4 {
		return []Span{helm4}
	}
	return []Span{Plain.Is("Helm 4 "), helm4, Plain.Is("; Helm 3, which waits for fewer pods, "), helm3}
}

// AlternativesTable sets a rollout beside its what-ifs.
func AlternativesTable(r *result.Rollout) Table {
	t := Table{Header: []string{"WHAT IF", "TAKES", "WAVES", "LEAST SERVING", "PEAK", ""}, LeftFrom: 5}
	this := result.Alternative{Change: "this rollout", Outcome: r.Outcome, Seconds: r.Seconds, Waves: r.Waves, MinServing: r.MinServing, PeakPods: r.PeakPods}
	for _, a := range append([]result.Alternative{this}, r.Alternatives...) {
		waves := Plain.Of("%d", a.Waves)
		if a.Outcome != result.Complete {
			waves = NoValue
		}
		t.Add(Plain.Is(a.Change), OutcomeCell(a.Outcome, a.Seconds, IsBound(r)), waves, Plain.Of("%d", a.MinServing), Plain.Of("%d", a.PeakPods), Plain.Is(a.Remark))
	}
	return t
}
