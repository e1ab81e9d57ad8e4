package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// RejectedNotice goes above the figures of an invalid workload.
const RejectedNotice = "The API server would reject it; these figures are for the nearest valid reading."

// ReplicasPhrase follows a workload's name. It is empty for one without replicas.
func ReplicasPhrase(w result.Workload) string {
	switch {
	case w.Replicas == nil:
		return ""
	case w.ReplicasFrom == "placeholder":
		return ", replicas unknown (figures are for " + strconv.Itoa(*w.Replicas) + ")"
	case w.ReplicasFrom == "assumed":
		return ", " + words.Count(*w.Replicas, "node") + " assumed"
	case KindOf(w.Object).onEachNode:
		return ", " + words.Count(*w.Replicas, "node")
	case w.ReplicasFrom == "autoscaler":
		return ", " + words.Count(*w.Replicas, "replica") + " at the autoscaler's floor"
	default:
		return ", " + words.Count(*w.Replicas, "replica")
	}
}

func survivalStyle(s result.Survival) Style {
	return map[result.Survival]Style{result.SurvivesNever: Red, result.SurvivesSometimes: Yellow}[s]
}

// StartSentences words the start of each of a workload's containers.
func StartSentences(w result.Workload) func(result.Container) []Span {
	return func(c result.Container) []Span {
		return startSentence(c, c.Main && c.Startup == nil && IsBound(w.Rollout) && w.Rollout.WaitsForStart)
	}
}

func startSentence(c result.Container, waitsForStart bool) []Span {
	text := []Span{Plain.Is("no probe limits the start")}
	if HidesStart(c) {
		text = []Span{Plain.Is("no probe that is shown limits the start")}
	}
	if c.StartBudget != nil {
		text = []Span{Plain.Of("gets %s before a probe kills it", words.Between(c.StartBudget.Min, c.StartBudget.Max))}
	}
	switch {
	case c.Startup != nil && c.Startup.Seconds == nil:
		text = append(text, Plain.Is("; "), Red.Is("it never gets healthy"))
	case c.Startup == nil && c.StartBudget != nil:
		text = append(text, Plain.Of(", so it can be killed if it needs over %s", words.Seconds(c.StartBudget.Min)))
	case c.Startup != nil && c.Startup.Measured:
	case c.Startup != nil && c.StartBudget != nil:
		text = append(text, Plain.Is("; "), survivalStyle(c.SurvivesStartup).Of("a %s start %s survives", c.Startup.Source.Value, c.SurvivesStartup))
	}
	if c.ReadyAfter == nil {
		return append(text, Plain.Is("; "), Red.Is("never ready"))
	}
	if Hides(c, "readinessProbe") {
		return text
	}
	if waitsForStart {
		return append(text, Plain.Of("; ready after at least %s", words.Seconds(c.ReadyAfter.Typical)))
	}
	return append(text, Plain.Of("; ready after %s", words.Seconds(c.ReadyAfter.Typical)))
}

// MeasuredSentence says how long real pods took to start.
func MeasuredSentence(m *result.Measured) Span {
	sample := func(s result.Sample) string {
		if words.Seconds(s.Slowest) == words.Seconds(s.Median) {
			return words.Seconds(s.Median)
		}
		return fmt.Sprintf("%s (slowest %s)", words.Seconds(s.Median), words.Seconds(s.Slowest))
	}
	text := fmt.Sprintf("%s: %s from placement to process, then %s to ready", words.Count(m.Pods, "pod"), sample(m.ToProcess), sample(m.ToReady))
	if m.LeftOut > 0 {
		text += fmt.Sprintf("; %d left out, as %s restarted, %s held up or turned ready again later",
			m.LeftOut, words.Plural(m.LeftOut, "it", "they"), words.Plural(m.LeftOut, "was", "were"))
	}
	return Plain.Is(text)
}

// ServingStyle warns of a rollout in which at times nothing serves.
func ServingStyle(r *result.Rollout) Style {
	if r.MinServing == 0 && r.Replicas > 0 {
		return Yellow
	}
	return Plain
}

// RolloutSentence gives a rollout's time, pace and least capacity.
func RolloutSentence(r *result.Rollout) []Span {
	if r.Replicas == 0 {
		return []Span{Plain.Is("nothing to replace")}
	}
	outcome := outcomeSpan(r.Outcome, r.Seconds)
	if IsBound(r) {
		outcome = Plain.Is(boundPhrase(r))
	} else if r.Outcome == result.Complete {
		outcome = Plain.Of("%s in %s", words.Seconds(r.Seconds.Typical), words.Count(r.Waves, "wave"))
	}
	serving := Plain.Of("at least %d serving", r.MinServing)
	if r.MinServing == 0 {
		serving = Yellow.Is("at times none serving")
	}
	return []Span{
		outcome, Plain.Of(" (surge %d, unavailable %d); ", r.MaxSurge, r.MaxUnavailable),
		serving, Plain.Of("; peak %s%s", words.Count(r.PeakPods, "pod"), standIns(r)),
	}
}

func outcomeSpan(outcome result.Outcome, seconds *result.Window) Span {
	switch outcome {
	case result.Complete:
		return Green.Of("complete after %s", TypicalTime(seconds))
	case result.DeadlineExceeded:
		return Red.Of("reported as failed at %s", words.Seconds(math.Floor(seconds.Typical)))
	case result.Aborted:
		return Red.Of("aborted at %s", words.Seconds(math.Floor(seconds.Typical)))
	case result.Paused:
		return Yellow.Is("paused")
	default:
		return Red.Is(string(outcome))
	}
}

// DrainSentence says how many evictions a workload's budgets allow.
func DrainSentence(w result.Workload) Span {
	budgets := fmt.Sprintf("%s %s", words.Plural(len(w.Budgets), "budget", "budgets"), words.List(w.Budgets, len(w.Budgets)))
	switch {
	case KindOf(w.Object).onEachNode:
		return Plain.Is("a drain leaves its pods in place")
	case w.Replicas != nil && *w.Replicas == 0:
		return Plain.Is("nothing to evict")
	case w.DisruptionsAllowed == nil && HidesBudgets(w):
		return Plain.Is("unknown: the input does not show the pods' labels, by which a budget selects them")
	case w.DisruptionsAllowed == nil:
		return Plain.Is("no budget: every pod can be evicted at once")
	case *w.DisruptionsAllowed == 0:
		return Red.Of("blocked: no eviction is allowed under %s", budgets)
	default:
		return Plain.Of("%s at a time under %s", words.Count(*w.DisruptionsAllowed, "eviction"), budgets)
	}
}

// killedEarly reports whether the known shutdown does not fit between the two signals.
func killedEarly(c result.Container) bool {
	return c.Shutdown != nil && (c.Shutdown.Seconds == nil || c.Shutdown.Seconds.Max > c.SecondsToExit)
}

// ShutdownSentence gives the two signals, and whether the application fits between them.
func ShutdownSentence(c result.Container) []Span {
	if HidesShutdown(c) {
		return []Span{unshownShutdown(c)}
	}
	text := []Span{Plain.Of("SIGTERM at %s, SIGKILL at %s: %s for requests in flight",
		words.Seconds(c.SigtermAfter.Typical), words.Seconds(c.SigkillAfter.Typical), words.Seconds(c.SecondsToExit))}
	switch {
	case c.Shutdown == nil:
		return text
	case c.Shutdown.Seconds == nil:
		return append(text, Plain.Is("; "), Yellow.Is("it never exits by itself"))
	case killedEarly(c):
		return append(text, Plain.Is("; "), Yellow.Of("too short for its %s", c.Shutdown.Source.Value))
	default:
		return append(text, Plain.Of("; it needs %s", c.Shutdown.Source.Value))
	}
}
