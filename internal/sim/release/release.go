// Package release plays a deploy tool on a cluster, with a file for each tool.
//
// What must stay true:
//   - A tool only orders calls of apply, remove and await. The controllers do the rest, and go on after it has ended.
//   - What the API server makes of each object is in the plan, and is not decided here.
//   - It has no words for users.
package release

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// launchDelay is the time that a tool takes before it sends anything.
const launchDelay = 0.5

// Tool describes a deploy tool.
type Tool struct {
	// Name is as --with takes it.
	Name string
	// Measured is set if there are recordings of it.
	Measured bool

	manner func(Settings) whatif.Manner
	// timeout is the default for each step, or Never.
	timeout func(Settings) float64
	start   func(*Sync)
}

// Tools lists them all.
var Tools = []*Tool{Helm, Helm3, Kubectl, KubectlServerSide, ArgoCD, Flux}

// Settings are how a tool is run.
type Settings struct {
	Tool    *Tool
	Install bool
	// Timeout replaces the tool's own if it is not 0.
	Timeout float64
	// Deployer is set for Argo CD and Flux.
	Deployer *manifest.Deployer
}

// Manner is how the tool sends objects.
func (s Settings) Manner() whatif.Manner { return s.Tool.manner(s) }

// StepTimeout is what each step gets, or Never.
func (s Settings) StepTimeout() float64 {
	if s.Timeout > 0 {
		return s.Timeout
	}
	return s.Tool.timeout(s)
}

// Sync is one run of a tool.
type Sync struct {
	Settings
	Items []*Item
	Steps []*Step
	// Outcome is empty, and EndedAt is Never, until the tool exits.
	Outcome result.Outcome
	EndedAt float64
	// Culprits are what it is refused, fails on or still waits for.
	Culprits []*Item
	// OnEnd, if set, is called when it exits.
	OnEnd func()

	Services *Services
	clock    *engine.Clock
	itemOf   map[*whatif.Change]*Item
}

// Start launches the tool on items whose old pods run.
func Start(run *engine.Run, settings Settings, items []*Item, services *Services) *Sync {
	s := &Sync{Settings: settings, Items: items, EndedAt: engine.Never, Services: services, clock: run.Clock}
	s.itemOf = make(map[*whatif.Change]*Item, len(items))
	for _, item := range items {
		item.sync = s
		s.itemOf[item.Change] = item
		if item.Managed != nil {
			item.watch()
		}
	}
	s.clock.After(launchDelay, func() { settings.Tool.start(s) })
	return s
}

// Finish is for when nothing is left to happen. A tool that has no timeout may still be waiting.
func (s *Sync) Finish() {
	if s.Outcome == "" {
		s.end(result.TimedOut, s.Steps[len(s.Steps)-1].unfinished())
		s.EndedAt = engine.Never
	}
}

func (s *Sync) complete() { s.end(result.Complete, nil) }

func (s *Sync) end(outcome result.Outcome, culprits []*Item) {
	s.Outcome = outcome
	s.EndedAt = s.clock.Now
	s.Culprits = culprits
	if s.OnEnd != nil {
		s.OnEnd()
	}
}

// apply sends every item, and then ends the release if any was refused. It reports whether the tool goes on.
func (s *Sync) apply(items []*Item) bool {
	for _, item := range items {
		item.apply()
	}
	return s.passesCheck(items, isRefused)
}

// passesCheck ends the release if the API server would refuse any of the items for some cause.
func (s *Sync) passesCheck(items []*Item, fails func(*Item) bool) bool {
	refused := those(items, fails)
	if len(refused) > 0 {
		s.end(result.Rejected, refused)
	}
	return len(refused) == 0
}

// prune deletes those of the items that have left the release, where the tool does.
func (s *Sync) prune(items []*Item) {
	for _, item := range those(items, func(item *Item) bool { return item.IsDeleted }) {
		item.remove()
	}
}

func those(items []*Item, wanted func(*Item) bool) []*Item {
	return slices.DeleteFunc(slices.Clone(items), func(item *Item) bool { return !wanted(item) })
}

func isPlain(item *Item) bool   { return !item.IsHook && !item.HasLeft }
func isRefused(item *Item) bool { return item.Refusal != nil }

func isNotServed(item *Item) bool { return isRefused(item) && item.Refusal.Cause == whatif.NotServed }

func always(*manifest.Object) bool { return true }
func never(*manifest.Object) bool  { return false }

func noHooks(*manifest.Object) ([]whatif.Phase, bool) { return nil, false }
func noTimeout(Settings) float64                      { return engine.Never }
