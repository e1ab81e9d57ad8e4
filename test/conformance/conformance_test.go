// Package conformance plays seeded random scenarios on a real control plane and in the simulator,
// and prints every difference.
package conformance

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

var (
	seeds  = flag.String("seeds", "", "the `range` of scenarios of each sort to play, in place of the usual few")
	atOnce = flag.Int("at-once", 4, "how many scenarios share the cluster")
	timed  = flag.Bool("times", false, "compare durations too, which needs a quiet machine")
)

// A difference counts if it shows in this many runs in a row. One that does not is a race, and is logged.
const attempts = 3

// scenario is something that both a cluster and the simulator can play.
type scenario interface {
	// compare plays it in a fresh namespace.
	compare(t *testing.T, cluster *kube.Cluster, namespace string) (differences []string)
	fmt.Stringer
}

var sorts = []struct {
	name     string
	generate func(t *testing.T, dice dice) scenario
	usual    []int
}{
	{name: "rollout", generate: generateRollout, usual: []int{11, 12, 13, 14}},
	// All have a budget that binds. A local volume blocks 9, and a zonal one moves in 18. A Job fails in 19 and
	// survives in 23. The last three preempt.
	{name: "drain", generate: generateDrain, usual: []int{9, 18, 19, 23}},
	{name: "release", generate: generateRelease, usual: []int{1, 2, 3, 4}},
}

func seedsToPlay(t *testing.T, usual []int) []int {
	if *seeds == "" {
		return usual
	}
	from, to, _ := strings.Cut(*seeds+"-"+*seeds, "-")
	to, _, _ = strings.Cut(to, "-")
	first, errFirst := strconv.Atoi(from)
	last, errLast := strconv.Atoi(to)
	if errFirst != nil || errLast != nil {
		t.Fatalf("-seeds %s: write N or N-M", *seeds)
	}
	var all []int
	for seed := first; seed <= last; seed++ {
		all = append(all, seed)
	}
	return all
}

func TestConformance(t *testing.T) {
	cluster := kube.Start(t)
	slots := make(chan struct{}, *atOnce)
	for stream, sort := range sorts {
		var running sync.WaitGroup
		var played, atFirst, agreed atomic.Int32
		for _, seed := range seedsToPlay(t, sort.usual) {
			slots <- struct{}{}
			running.Go(func() {
				defer func() { <-slots }()
				name := fmt.Sprintf("%s-%d", sort.name, seed)
				t.Run(name, func(t *testing.T) {
					played.Add(1)
					s := sort.generate(t, dice{rand.New(rand.NewPCG(uint64(seed), uint64(stream)))})
					for attempt := 1; attempt <= attempts; attempt++ {
						differences := s.compare(t, cluster, fmt.Sprintf("%s-%d", name, attempt))
						if len(differences) == 0 {
							agreed.Add(1)
							if attempt == 1 {
								atFirst.Add(1)
							}
							return
						}
						t.Logf("run %d: %s", attempt, strings.Join(differences, "; "))
					}
					t.Errorf("differs in every run:\n%s", s)
				})
			})
		}
		running.Wait()
		if played.Load() == 0 {
			continue // left out by -run
		}
		t.Logf("%ss: %d of %d agree, %d in their first run", sort.name, agreed.Load(), played.Load(), atFirst.Load())
	}
}

type dice struct{ *rand.Rand }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// differences collects what the forecast got wrong.
type differences []string

func (d *differences) equal(what string, forecast, measured any) {
	if forecast != measured {
		*d = append(*d, fmt.Sprintf("%s: forecast %+v, measured %+v", what, forecast, measured))
	}
}

func (d *differences) overlap(what string, forecast, measured extreme) {
	if max(forecast.instant, forecast.lasting) < min(measured.instant, measured.lasting) || max(measured.instant, measured.lasting) < min(forecast.instant, forecast.lasting) {
		d.equal(what, forecast, measured)
	}
}

func (d *differences) duration(forecast *result.Window, measured float64) {
	if slack := math.Max(0.15*measured, 2.5); *timed && forecast != nil && (measured < forecast.Min-slack || measured > forecast.Max+slack) {
		d.equal("seconds", *forecast, math.Round(measured*10)/10)
	}
}
