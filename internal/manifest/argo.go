package manifest

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/rollcast/rollcast/internal/document"
)

// ArgoGroup is the API group of Argo Rollouts.
const ArgoGroup = "argoproj.io"

// The strategies of an Argo Rollout.
const (
	Canary    = "Canary"
	BlueGreen = "BlueGreen"
)

// Argo is what an Argo Rollout has beyond a Deployment. Blue-green is held as the steps that it amounts to.
type Argo struct {
	Steps []Step
	// Switches is set if traffic is routed, as in blue-green. The sets then jump to their sizes, whatever maxSurge says.
	Switches           bool
	DynamicStableScale document.Field[bool]
	MinPodsPerSet      int
	// AbortScaleDownDelay is 0 for never.
	ScaleDownDelay      document.Field[int]
	AbortScaleDownDelay int
	AbortsAtDeadline    bool
	RollbackWindow      int
	// HasBackgroundAnalysis is for canary.analysis, which can abort and adds no time.
	HasBackgroundAnalysis bool

	// WorkloadRef names the Deployment that holds the template, and ScalesItDown is set unless that keeps its pods.
	WorkloadRef  document.Field[string]
	ScalesItDown bool
}

// StepKind is what a step does.
type StepKind int

// The kinds of step. One that only changes routes, or calls a plugin, is an OtherStep.
const (
	OtherStep StepKind = iota
	SetWeight
	SetCanaryScale
	MatchTrafficWeight
	PauseStep
	AnalysisStep
	ExperimentStep
)

// Step is one step of a Rollout.
type Step struct {
	Kind StepKind
	At   document.Place
	// Size is a weight, as a percentage, or a number of pods.
	Size Count
	// Seconds is how long it waits, and infinite if it never ends by itself.
	Seconds float64
	// Untimed is set if the input does not say how long that is.
	Untimed bool
	// Analyses are those that it waits for.
	Analyses []AnalysisRef
}

// NeverEnds reports whether only a promotion ends the step.
func (s Step) NeverEnds() bool { return math.IsInf(s.Seconds, 1) }

// HasLimits reports whether maxSurge and maxUnavailable pace the workload's rollout.
func (w *Workload) HasLimits() bool {
	return w.Strategy.Value == RollingUpdate || w.Strategy.Value == Canary && !w.Argo.Switches
}

const defaultScaleDownDelay = 30

func (d decoder) argoRollout(w *Workload, _, spec document.Cursor) {
	w.Replicas = spec.Get("replicas").IntOr(1)
	w.Deadline = spec.Get("progressDeadlineSeconds").IntOr(DefaultDeadline)
	w.Paused = spec.Get("paused").Flag()
	w.Argo = &Argo{
		AbortsAtDeadline: spec.Get("progressDeadlineAbort").Flag().Value,
		RollbackWindow:   spec.Get("rollbackWindow", "revisions").IntOr(0).Value,
		WorkloadRef:      spec.Get("workloadRef", "name").TextOr(""),
		ScalesItDown:     spec.Get("workloadRef", "scaleDown").ChoiceOr("never").Value != "never",
	}
	strategy := spec.Get("strategy", "canary")
	w.Strategy = document.Field[string]{Value: Canary, Place: strategy.Place()}
	if blueGreen := spec.Get("strategy", "blueGreen"); blueGreen.Written() {
		if strategy.Written() {
			w.Invalidate(blueGreen.Place(), "keep one of them", "a Rollout cannot have both canary and blueGreen")
		}
		strategy = blueGreen
		w.Strategy = document.Field[string]{Value: BlueGreen, Place: strategy.Place()}
		w.decodeBlueGreen(strategy)
	} else {
		d.canary(w, strategy)
	}
	w.Rolling = strategy.Place()
	w.Argo.ScaleDownDelay = strategy.Get("scaleDownDelaySeconds").IntOr(defaultScaleDownDelay)
	w.Argo.AbortScaleDownDelay = strategy.Get("abortScaleDownDelaySeconds").IntOr(defaultScaleDownDelay).Value
}

func (d decoder) canary(w *Workload, canary document.Cursor) {
	quarter := Count{Number: 25, Percent: true}
	w.MaxSurge = d.count(canary.Get("maxSurge"), quarter)
	w.MaxUnavailable = d.count(canary.Get("maxUnavailable"), quarter)
	argo := w.Argo
	argo.Switches = canary.Get("trafficRouting").Written()
	argo.DynamicStableScale = canary.Get("dynamicStableScale").Flag()
	argo.MinPodsPerSet = canary.Get("minPodsPerReplicaSet").IntOr(0).Value
	argo.HasBackgroundAnalysis = canary.Get("analysis").Written()
	parts := max(canary.Get("trafficRouting", "maxTrafficWeight").IntOr(100).Value, 1)
	for written := range canary.Get("steps").Items() {
		w.requireOneAction(written)
		step := w.decodeStep(written)
		if step.Size.Percent && step.Size.Number > 0 { // a router may count in more than 100 parts
			step.Size.Number = (step.Size.Number*100 + parts - 1) / parts
		}
		argo.Steps = append(argo.Steps, step)
	}
}

// requireOneAction catches `pause:` with no value, and a missing dash between two steps.
func (w *Workload) requireOneAction(step document.Cursor) {
	var actions []string
	for _, key := range []string{"setWeight", "pause", "experiment", "analysis"} {
		if step.Get(key).Written() {
			actions = append(actions, key)
		}
	}
	hasOther := slices.ContainsFunc([]string{"setCanaryScale", "setHeaderRoute", "setMirrorRoute", "plugin"},
		func(key string) bool { return step.Get(key).Written() })
	switch {
	case len(actions) > 1:
		w.Invalidate(step.Get(actions[1]).Place(), "start each step with a dash", "one step cannot be both %s and %s", actions[0], actions[1])
	case len(actions) == 0 && !hasOther && !document.MayHoldPlaceholder(step.Node):
		w.Invalidate(step.Place(), "give it one action with a value, such as setWeight: 20 or pause: {}", "a step has no action")
	}
}

func (w *Workload) decodeStep(c document.Cursor) Step {
	step := Step{At: c.Place()}
	weight := c.Get("setWeight")
	scale := c.Get("setCanaryScale")
	switch {
	case weight.Written():
		step.Kind = SetWeight
		step.At = weight.Place()
		step.Size = Count{Number: weight.IntOr(0).Value, Percent: true}
	case scale.Get("replicas").Written():
		step.Kind = SetCanaryScale
		step.Size = Count{Number: scale.Get("replicas").IntOr(0).Value}
	case scale.Get("weight").Written():
		step.Kind = SetCanaryScale
		step.Size = Count{Number: scale.Get("weight").IntOr(0).Value, Percent: true}
	case scale.Written():
		step.Kind = MatchTrafficWeight
	case c.Get("pause").Written():
		step.Kind = PauseStep
		w.decodeWait(&step, c.Get("pause", "duration"))
	case c.Get("analysis").Written():
		step = analysisStep(c.Get("analysis"))
	case c.Get("experiment").Written():
		step.Kind = ExperimentStep
		w.decodeWait(&step, c.Get("experiment", "duration"))
		for analysis := range c.Get("experiment", "analyses").Items() {
			if analysis.Get("requiredForCompletion").Flag().Value {
				step.Analyses = append(step.Analyses, analysisRef(analysis))
				step.Seconds = 0
			}
		}
	default:
		step.Untimed = c.Get("plugin").Written()
	}
	return step
}

func (w *Workload) decodeWait(step *Step, duration document.Cursor) {
	seconds, valid := durationOf(duration)
	switch {
	case !duration.Written():
		step.Seconds = math.Inf(1)
	case duration.IsPlaceholder():
		step.Untimed = true
	case !valid:
		w.Invalidate(duration.Place(), "write seconds, or a duration such as 90s, 10m or 1h", "duration cannot be %s", duration.Describe())
	default:
		step.Seconds = seconds
	}
}

// durationOf reads Go's form of a duration, or a bare number of seconds.
func durationOf(c document.Cursor) (seconds float64, valid bool) {
	if whole, err := strconv.ParseUint(c.Text(), 10, 31); err == nil {
		return float64(whole), true
	}
	duration, err := time.ParseDuration(c.Text())
	return duration.Seconds(), err == nil && duration >= 0
}

func (w *Workload) decodeBlueGreen(c document.Cursor) {
	argo := w.Argo
	argo.Switches = true
	all := Step{Kind: SetCanaryScale, At: c.Place(), Size: Count{Number: 100, Percent: true}}
	preview := all
	if count := c.Get("previewReplicaCount").IntOr(0); count.Written {
		preview = Step{Kind: SetCanaryScale, At: count.Place, Size: Count{Number: count.Value}}
	}
	after := c.Get("autoPromotionSeconds").IntOr(0)
	pause := Step{Kind: PauseStep, At: after.Place, Seconds: float64(after.Value)}
	if auto := c.Get("autoPromotionEnabled").Flag(); auto.Written && !auto.Value {
		pause = Step{Kind: PauseStep, At: auto.Place, Seconds: math.Inf(1)}
	}
	argo.Steps = []Step{
		previewStep:       preview,
		prePromotionStep:  analysisStep(c.Get("prePromotionAnalysis")),
		promotionStep:     pause,
		fullSizeStep:      all,
		postPromotionStep: analysisStep(c.Get("postPromotionAnalysis")),
	}
	if service := c.Get("activeService"); !service.Written() {
		w.Invalidate(service.Place(), "name the Service that takes the traffic", "blueGreen needs an activeService")
	}
}

// The steps of blue-green.
const (
	previewStep = iota
	prePromotionStep
	promotionStep
	fullSizeStep
	postPromotionStep
)

// Invalidate records the first reason for which the controller refuses a spec that the API server has stored.
func (w *Workload) Invalidate(at document.Place, help, format string, args ...any) {
	if w.InvalidSpec == nil {
		w.InvalidSpec = new(Object).Reject(at, help, format, args...)
	}
}
