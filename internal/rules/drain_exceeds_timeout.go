package rules

import (
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var drainExceedsTimeout = Rule{
	ID: "drain-exceeds-timeout", Severity: result.Warning, check: checkDrainExceedsTimeout,
	Doc: Doc{
		Summary: "One step of a drain takes longer than a managed upgrade waits.",
		Symptoms: []string{
			"PodEvictionFailure: Reached max retries while trying to evict pods",
			"Drain did not complete, or UpgradeFailed with PodDrainFailure",
		},
		Why: "A drain waits for each evicted pod to exit, and under a budget for its replacement to be ready. EKS managed " +
			"node groups fail after 15 minutes and AKS after 30 by default; GKE forces the pods out after 60.",
		Fires: "A Deployment or StatefulSet pod takes over 15 minutes to stop (its grace period, if no shutdown time is " +
			"declared), or to get ready while a budget holds the next eviction. Or a budget allows no eviction of a Job " +
			"whose rollcast/runtime or activeDeadlineSeconds is over 15 minutes.",
		Quiet: "The grace period is long but the declared shutdown is short.",
		Fix: "Raise the drain timeout where the platform allows it, checkpoint the work, or move it to a pool of its own. " +
			"For a Job, drop the budget and let it retry.",
	},
}

func checkDrainExceedsTimeout(p *pass) {
	for _, w := range p.Cluster.Workloads {
		if w.IsBatch() {
			p.budgetHoldsJob(w)
		}
		if !w.Scales() || w.Count.Value == 0 || w.App.Main == nil {
			continue
		}
		pod := p.pod(w)
		shutdown := w.App.Times(w.App.Main).Shutdown
		stop := pod.Grace()
		verb := "may take"
		if shutdown.Declared() {
			stop = pod.StopOf(w.App.Main, kubelet.Slow).Exit
			verb = "takes"
		}
		if passed := sim.DrainLimitsPassed(stop); len(passed) > 0 {
			f := p.report(&w.Object, w.Template.Grace.Place, "a pod of %s %s %s to stop, longer than a node upgrade waits", name(&w.Object), verb, words.Seconds(stop)).
				note("that passes the drain limit of %s", words.List(passed, len(passed))).
				help("raise the drain timeout, checkpoint the work, or move it to its own pool; if it really stops sooner, say so with rollcast/shutdown")
			if shutdown.Declared() {
				f.label(shutdown.Place, "shutdown time %s", shutdown).help("raise the drain timeout, checkpoint the work, or move it to its own pool")
			}
		}
		pacing := slices.IndexFunc(w.Budgets, func(b *cluster.Budget) bool {
			allowed := b.AtRest().Allowed
			return 0 < allowed && allowed < w.Count.Value
		})
		if pacing < 0 {
			continue
		}
		ready := pod.ReadyTime()
		if passed := sim.DrainLimitsPassed(ready); len(passed) > 0 && !math.IsInf(ready, 1) {
			p.report(&w.Object, w.At, "a drain waits %s for each replacement pod of %s, longer than a node upgrade allows", words.Seconds(ready), name(&w.Object)).
				readyTime(w).label(w.Budgets[pacing].Limit().Place, "holds the next eviction until then").
				note("that passes the drain limit of %s", words.List(passed, len(passed))).
				help("raise the drain timeout above %s, or move it to its own pool", words.Seconds(ready))
		}
	}
}

func (p *pass) budgetHoldsJob(w *cluster.Workload) {
	holding := slices.IndexFunc(w.Budgets, func(b *cluster.Budget) bool { return b.AtRest().Allowed == 0 })
	if holding < 0 || !makesPods(w) {
		return
	}
	runtime := p.Cluster.WorkOf(w).Runtime.Time
	if deadline := w.Run.ActiveDeadline; deadline.Written && (!runtime.Written || runtime.Max > float64(deadline.Value)) {
		runtime = config.Time{Max: float64(deadline.Value), Place: deadline.Place}
	}
	if passed := sim.DrainLimitsPassed(runtime.Max); len(passed) > 0 {
		p.report(&w.Object, runtime.Place, "a drain waits up to %s for %s to end, longer than a node upgrade allows", words.Seconds(runtime.Max), name(&w.Object)).
			label(w.Budgets[holding].Limit().Place, "allows no eviction").
			note("that passes the drain limit of %s", words.List(passed, len(passed))).
			help("drop the budget and let the Job retry, or give it a node pool of its own")
	}
}
