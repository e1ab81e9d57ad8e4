package requests

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/result"
)

// The causes, as indexes of causeNames.
const (
	noEndpoints = iota
	readyTooSoon
	stoppedTooSoon
	cutOff
)

var causeNames = [...]string{result.NoEndpoints, result.ReadyTooSoon, result.StoppedTooSoon, result.CutOff}

// loss is the failing share of requests, summed over time.
type loss struct {
	seconds [len(causeNames)]float64
	lasts   bool
	spans   []result.FailingSpan
}

func (l *loss) total() (total float64) {
	for _, seconds := range l.seconds {
		total += seconds
	}
	return kubelet.Round(total)
}

// lossOf counts what goes on for ever up to the end of the run.
func (w *Watch) lossOf(listings []listing, withSpans bool) (l loss) {
	shares := sharesOf(listings, w.Others, new(fewShares))
	end := max(w.clock.Now, shares[len(shares)-1].at)
	add := func(cause int, from, to float64) {
		from = max(from, 0)
		l.lasts = l.lasts || from < to && to == engine.Never
		to = min(to, end)
		if from >= to {
			return
		}
		if cause == noEndpoints {
			l.seconds[cause] += to - from
		} else {
			l.seconds[cause] += shares.sent(from, to)
		}
		if withSpans {
			l.spans = append(l.spans, result.FailingSpan{From: kubelet.Round(from), To: kubelet.Round(to), Cause: causeNames[cause]})
		}
	}
	for _, gap := range shares.gaps() {
		add(noEndpoints, gap.from, gap.to)
	}
	for _, listed := range listings {
		s := listed.spell
		answers := max(listed.from, s.serves)
		closes := s.to + s.closing.Closes
		add(readyTooSoon, listed.from, min(s.serves, listed.to))
		add(stoppedTooSoon, max(answers, closes), listed.to)
		add(cutOff, max(answers, s.to+s.closing.CutsOff), min(closes, listed.to))
	}
	return l
}

// Traffic has the figures of a run that has ended, and no words. Its window covers the path's lags, at the run's own pace.
func (w *Watch) Traffic(withSpans bool) *result.Traffic {
	listings := w.listings()
	var typical loss
	if w.Hold > 0 {
		typical = w.lossOf(copied(listings, w.Hold), withSpans)
	} else {
		typical = w.lossOf(delayed(listings, w.Join.Typical, w.Leave.Typical), withSpans)
	}
	soonest := w.lossOf(delayed(listings, w.Join.Min, w.Leave.Min), false)
	latest := w.lossOf(delayed(listings, w.Join.Max, w.Leave.Max), false)
	out := &result.Traffic{
		LostSeconds: result.Window{
			Min:     min(typical.total(), soonest.total(), latest.total()),
			Typical: typical.total(),
			Max:     max(typical.total(), soonest.total(), latest.total()),
		},
		Lasts:   typical.lasts,
		Causes:  []result.LossCause{},
		Failing: joined(typical.spans),
	}
	for cause, name := range causeNames {
		if kubelet.Round(max(typical.seconds[cause], soonest.seconds[cause], latest.seconds[cause])) > 0 {
			out.Causes = append(out.Causes, result.LossCause{Cause: name, Seconds: kubelet.Round(typical.seconds[cause])})
		}
	}
	slices.SortStableFunc(out.Causes, func(a, b result.LossCause) int { return cmp.Compare(b.Seconds, a.Seconds) })
	return out
}

// joined makes one span of those of a cause that overlap.
func joined(spans []result.FailingSpan) (all []result.FailingSpan) {
	slices.SortFunc(spans, func(a, b result.FailingSpan) int {
		return cmp.Or(cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.From, b.From))
	})
	for _, s := range spans {
		if last := len(all) - 1; last >= 0 && all[last].Cause == s.Cause && s.From <= all[last].To {
			all[last].To = max(all[last].To, s.To)
		} else if s.To > s.From {
			all = append(all, s)
		}
	}
	slices.SortStableFunc(all, func(a, b result.FailingSpan) int { return cmp.Compare(a.From, b.From) })
	return all
}

// Widen adds another pace's run to the window, with any cause that only it shows. Either may be nil.
func Widen(typical, other *result.Traffic) {
	if typical == nil || other == nil {
		return
	}
	typical.LostSeconds.Min = min(typical.LostSeconds.Min, other.LostSeconds.Min)
	typical.LostSeconds.Max = max(typical.LostSeconds.Max, other.LostSeconds.Max)
	for _, cause := range other.Causes {
		if !slices.ContainsFunc(typical.Causes, func(known result.LossCause) bool { return known.Cause == cause.Cause }) {
			typical.Causes = append(typical.Causes, result.LossCause{Cause: cause.Cause})
		}
	}
}
