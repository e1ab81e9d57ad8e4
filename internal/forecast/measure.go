package forecast

import (
	"fmt"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Measure turns what the chosen workloads' Pods took into settings.
func (f *Forecaster) Measure() (*result.Measure, error) {
	out := &result.Measure{Header: f.header(), Workloads: []result.StartTime{}}
	hasPods := slices.ContainsFunc(f.cluster.Set.Workloads, func(w *manifest.Workload) bool { return w.Status.Phase != "" })
	if !hasPods && len(out.Unread) == 0 {
		return nil, f.withOmissions(fmt.Errorf("there are no Pods to measure; add --live with their namespace, or give the output of `%s`", words.StatusDump))
	}
	namesakes := map[result.Object]int{}
	for _, w := range f.cluster.Workloads {
		namesakes[result.Object{Kind: w.Kind, Name: w.Name}]++
	}
	for _, w := range f.chosen {
		if !w.Rolls() || w.App.Main == nil {
			continue
		}
		start := result.StartTime{
			Object:     w.Ref(),
			Container:  w.App.Main.Name,
			SharesName: namesakes[result.Object{Kind: w.Kind, Name: w.Name}] > 1,
			Measured:   measured(w.Measured),
		}
		start.Startup, start.Reason = startupSetting(w.Measured)
		out.Workloads = append(out.Workloads, start)
	}
	return out, nil
}

// startupSetting is the range of start times that a measurement allows. A setting counts as declared, and so can
// raise an error: it must not say that a probe kills a container which these Pods show to survive.
func startupSetting(m *cluster.Measured) (setting, whyNone string) {
	switch {
	case m == nil:
		return "", "no ready Pod shows a start without a restart"
	case !m.Container.ProbedForReady():
		return "", "without a readiness or startup probe, turning ready says nothing about the application"
	}
	startup := m.Startup()
	if guard := kubelet.Guard(m.Container); guard != nil {
		survived, _ := kubelet.KillWindow(guard)
		if startup.Bound.AtLeast > survived {
			return "", "the " + guard.Name + " probe passes long before the pod is ready, which one start time cannot say"
		}
		startup.Max = min(startup.Max, survived)
	}
	low := math.Floor(startup.Min)
	high := math.Ceil(startup.Max)
	if low == high {
		return words.Exact(high), ""
	}
	return words.Exact(low) + "-" + words.Exact(high), ""
}
