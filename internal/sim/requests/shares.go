package requests

import (
	"cmp"
	"slices"
	"sort"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// shares is how many pods are listed over time, each of which gets an equal part of the requests.
type shares []share

// share holds from a time until the next. Before is what a pod that was always listed has been sent by then.
type share struct {
	at     float64
	listed int
	before float64
}

// fewShares are those of a workload of a dozen pods.
type fewShares [50]share

// sharesOf uses the room that it is given, if that is enough.
func sharesOf(listings []listing, others int, room *fewShares) shares {
	all := slices.Grow(room[:0], 2*len(listings)+1)
	all = append(all, share{listed: others})
	for _, l := range listings {
		if l.from >= l.to || l.to <= 0 {
			continue
		}
		all = append(all, share{at: max(l.from, 0), listed: +1})
		if l.to != engine.Never {
			all = append(all, share{at: l.to, listed: -1})
		}
	}
	slices.SortFunc(all, func(a, b share) int { return cmp.Compare(a.at, b.at) })
	merged := all[:1]
	for _, change := range all[1:] {
		last := &merged[len(merged)-1]
		if change.at == last.at {
			last.listed += change.listed
			continue
		}
		merged = append(merged, share{at: change.at, listed: last.listed + change.listed, before: last.sentBy(change.at)})
	}
	return merged
}

func (s share) sentBy(at float64) float64 {
	if s.listed == 0 {
		return s.before
	}
	return s.before + (at-s.at)/float64(s.listed)
}

// sent is the seconds' worth of requests that one listed pod gets between two times of the run.
func (s shares) sent(from, to float64) float64 {
	by := func(at float64) float64 {
		return s[sort.Search(len(s), func(i int) bool { return s[i].at > at })-1].sentBy(at)
	}
	return by(to) - by(from)
}

type span struct{ from, to float64 }

// gaps are the times during which no pod is listed.
func (s shares) gaps() (gaps []span) {
	for i, share := range s {
		switch {
		case share.listed > 0:
		case i+1 < len(s):
			gaps = append(gaps, span{from: share.at, to: s[i+1].at})
		default:
			gaps = append(gaps, span{from: share.at, to: engine.Never})
		}
	}
	return gaps
}
