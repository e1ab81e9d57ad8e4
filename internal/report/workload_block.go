package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

const blockColumn = 10

// workloadBlock gives the four answers in sentences.
func (p *printer) workloadBlock(w result.Workload) {
	p.gap()
	p.wrap(4, bold.is(fullName(w.Object)+inTarget(w.Target, p.namesTargets)), plain.of("%s  ", replicasPhrase(w)), faint.is(fileLine(w.File, w.Line)))
	if w.Rejected {
		p.wrap(2, spaces(2), red.is(rejectedNotice))
	}
	perContainer := func(label string, sentences ...func(result.Container) []span) {
		for _, c := range w.Containers {
			for i, sentence := range sentences {
				text := sentence(c)
				if len(w.Containers) > 1 && i == 0 {
					text = append([]span{cyan.of("%s: ", c.Name)}, text...)
				}
				if len(text) > 0 {
					p.labelled(2, blockColumn, faint.is(label), text...)
					label = ""
				}
			}
		}
	}
	perContainer("start", startSentences(w), failureSentence)
	if w.Measured != nil {
		p.labelled(2, blockColumn, faint.is("measured"), measuredSentence(w.Measured))
	}
	if w.Rollout != nil {
		p.labelled(2, blockColumn, faint.is("rollout"), rolloutSentence(w.Rollout)...)
		if w.Rollout.Reason != nil {
			p.labelled(2, blockColumn, plain.is(""), plain.is(*w.Rollout.Reason))
		} else if *w.Replicas > 0 {
			p.labelled(2, blockColumn, plain.is(""), brokenSentence(w.BrokenRelease))
		}
	}
	if w.Replicas != nil || w.DisruptionsAllowed != nil {
		p.labelled(2, blockColumn, faint.is("drain"), drainSentence(w))
	}
	perContainer("shutdown", shutdownSentence)
}

const rejectedNotice = "The API server would reject it; these figures are for the nearest valid reading."

func replicasPhrase(w result.Workload) string {
	switch {
	case w.Replicas == nil:
		return ""
	case w.ReplicasFrom == "placeholder":
		return ", replicas unknown (figures are for " + strconv.Itoa(*w.Replicas) + ")"
	case w.ReplicasFrom == "assumed":
		return ", " + words.Count(*w.Replicas, "node") + " assumed"
	case kindOf(w.Object).onEachNode:
		return ", " + words.Count(*w.Replicas, "node")
	case w.ReplicasFrom == "autoscaler":
		return ", " + words.Count(*w.Replicas, "replica") + " at the autoscaler's floor"
	default:
		return ", " + words.Count(*w.Replicas, "replica")
	}
}

func survivalStyle(s result.Survival) style {
	return map[result.Survival]style{result.SurvivesNever: red, result.SurvivesSometimes: yellow}[s]
}

func startSentences(w result.Workload) func(result.Container) []span {
	return func(c result.Container) []span {
		return startSentence(c, c.Main && c.Startup == nil && isBound(w.Rollout) && w.Rollout.WaitsForStart)
	}
}

func startSentence(c result.Container, waitsForStart bool) []span {
	text := []span{plain.is("no probe limits the start")}
	if c.StartBudget != nil {
		text = []span{plain.of("gets %s before a probe kills it", words.Between(c.StartBudget.Min, c.StartBudget.Max))}
	}
	switch {
	case c.Startup != nil && c.Startup.Seconds == nil:
		text = append(text, plain.is("; "), red.is("it never gets healthy"))
	case c.Startup == nil && c.StartBudget != nil:
		text = append(text, plain.of(", so it can be killed if it needs over %s", words.Seconds(c.StartBudget.Min)))
	case c.Startup != nil && c.Startup.Measured:
	case c.Startup != nil && c.StartBudget != nil:
		text = append(text, plain.is("; "), survivalStyle(c.SurvivesStartup).of("a %s start %s survives", c.Startup.Source.Value, c.SurvivesStartup))
	}
	if c.ReadyAfter == nil {
		return append(text, plain.is("; "), red.is("never ready"))
	}
	if waitsForStart {
		return append(text, plain.of("; ready after at least %s", words.Seconds(c.ReadyAfter.Typical)))
	}
	return append(text, plain.of("; ready after %s", words.Seconds(c.ReadyAfter.Typical)))
}

func measuredSentence(m *result.Measured) span {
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
	return plain.is(text)
}

func failureSentence(c result.Container) []span {
	if c.UnreadyAfter == nil && c.WedgedKilledAfter == nil {
		return nil
	}
	failed, hung := "until it exits", "is never restarted"
	if c.UnreadyAfter != nil {
		failed = "for " + words.Between(c.UnreadyAfter.Min, c.UnreadyAfter.Max)
	}
	if c.WedgedKilledAfter != nil {
		hung = "lives " + words.Between(c.WedgedKilledAfter.Min, c.WedgedKilledAfter.Max)
	}
	return []span{plain.of("a failed process keeps its traffic %s; a hung one %s", failed, hung)}
}

func servingStyle(r *result.Rollout) style {
	if r.MinServing == 0 && r.Replicas > 0 {
		return yellow
	}
	return plain
}

func rolloutSentence(r *result.Rollout) []span {
	if r.Replicas == 0 {
		return []span{plain.is("nothing to replace")}
	}
	outcome := rolloutOutcome(r)
	if isBound(r) {
		outcome = plain.is(boundPhrase(r))
	} else if r.Outcome == result.Complete {
		outcome = plain.of("%s in %s", words.Seconds(r.Seconds.Typical), words.Count(r.Waves, "wave"))
	}
	serving := plain.of("at least %d serving", r.MinServing)
	if r.MinServing == 0 {
		serving = yellow.is("at times none serving")
	}
	return []span{
		outcome, plain.of(" (surge %d, unavailable %d); ", r.MaxSurge, r.MaxUnavailable),
		serving, plain.of("; peak %s", words.Count(r.PeakPods, "pod")),
	}
}

func outcomeSpan(outcome result.Outcome, seconds *result.Window) span {
	switch outcome {
	case result.Complete:
		return green.of("complete after %s", typicalTime(seconds))
	case result.DeadlineExceeded:
		return red.of("reported as failed at %s", words.Seconds(math.Floor(seconds.Typical)))
	case result.Paused:
		return yellow.is("paused")
	default:
		return red.is(string(outcome))
	}
}

func brokenSentence(b *result.BrokenRelease) span {
	switch {
	case b.FailsAfter != nil:
		return plain.of("a broken version is reported as failed after %s, with %d serving", words.Seconds(*b.FailsAfter), b.MinServing)
	case b.Outcome == result.Complete:
		return plain.of("a broken version is reported as a success, with %d serving", b.MinServing)
	default:
		return plain.of("a broken version is never reported as failed; it hangs with %d serving", b.MinServing)
	}
}

func drainSentence(w result.Workload) span {
	budgets := fmt.Sprintf("%s %s", words.Plural(len(w.Budgets), "budget", "budgets"), words.List(w.Budgets, len(w.Budgets)))
	switch {
	case kindOf(w.Object).onEachNode:
		return plain.is("a drain leaves its pods in place")
	case w.Replicas != nil && *w.Replicas == 0:
		return plain.is("nothing to evict")
	case w.DisruptionsAllowed == nil:
		return plain.is("no budget: every pod can be evicted at once")
	case *w.DisruptionsAllowed == 0:
		return red.of("blocked: no eviction is allowed under %s", budgets)
	default:
		return plain.of("%s at a time under %s", words.Count(*w.DisruptionsAllowed, "eviction"), budgets)
	}
}

// killedEarly reports whether the known shutdown does not fit between the two signals.
func killedEarly(c result.Container) bool {
	return c.Shutdown != nil && (c.Shutdown.Seconds == nil || c.Shutdown.Seconds.Max > c.SecondsToExit)
}

func shutdownSentence(c result.Container) []span {
	text := []span{plain.of("SIGTERM at %s, SIGKILL at %s: %s for requests in flight",
		words.Seconds(c.SigtermAfter.Typical), words.Seconds(c.SigkillAfter.Typical), words.Seconds(c.SecondsToExit))}
	switch {
	case c.Shutdown == nil:
		return text
	case c.Shutdown.Seconds == nil:
		return append(text, plain.is("; "), yellow.is("it never exits by itself"))
	case killedEarly(c):
		return append(text, plain.is("; "), yellow.of("too short for its %s", c.Shutdown.Source.Value))
	default:
		return append(text, plain.of("; it needs %s", c.Shutdown.Source.Value))
	}
}
