package text

import (
	"slices"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

const blockColumn = 10

// workloadBlock gives the four answers in sentences.
func (p *printer) workloadBlock(w result.Workload) {
	p.gap()
	p.wrap(4, report.Bold.Is(report.FullName(w.Object)+report.InTarget(w.Target, p.namesTargets)), report.Plain.Of("%s  ", report.ReplicasPhrase(w)), report.Faint.Is(report.FileLine(w.File, w.Line)))
	if w.Rejected {
		p.wrap(2, spaces(2), report.Red.Is(report.RejectedNotice))
	}
	perContainer := func(label string, sentences ...func(result.Container) []report.Span) {
		for _, c := range w.Containers {
			for i, sentence := range sentences {
				text := sentence(c)
				if len(w.Containers) > 1 && i == 0 {
					text = append([]report.Span{report.Cyan.Of("%s: ", c.Name)}, text...)
				}
				if len(text) > 0 {
					p.labelled(2, blockColumn, report.Faint.Is(label), text...)
					label = ""
				}
			}
		}
	}
	perContainer("start", report.StartSentences(w), failureSentence)
	if w.Measured != nil {
		p.labelled(2, blockColumn, report.Faint.Is("measured"), report.MeasuredSentence(w.Measured))
	}
	if w.Rollout != nil {
		p.labelled(2, blockColumn, report.Faint.Is("rollout"), report.RolloutSentence(w.Rollout)...)
		if w.Rollout.Reason != nil {
			p.labelled(2, blockColumn, report.Plain.Is(""), report.Plain.Is(*w.Rollout.Reason))
		} else if *w.Replicas > 0 && !slices.Contains(w.Unshown, "progressDeadlineSeconds") && !slices.Contains(w.Unshown, "readinessProbe") {
			p.labelled(2, blockColumn, report.Plain.Is(""), brokenSentence(w.BrokenRelease))
		}
	}
	if w.Rollout != nil && w.Rollout.Traffic != nil {
		p.labelled(2, blockColumn, report.Faint.Is("requests"), report.TrafficSentence(w.Rollout.Traffic, "a deploy")...)
		p.lossCauses(w.Rollout.Traffic, 2+blockColumn)
	}
	if w.Replicas != nil || w.DisruptionsAllowed != nil {
		p.labelled(2, blockColumn, report.Faint.Is("drain"), report.DrainSentence(w))
	}
	perContainer("shutdown", report.ShutdownSentence)
}

func failureSentence(c result.Container) []report.Span {
	switch hidesReadiness := report.Hides(c, "readinessProbe"); {
	case c.WedgedKilledAfter == nil && (c.UnreadyAfter == nil || hidesReadiness):
		return nil
	case hidesReadiness:
		return []report.Span{report.Plain.Of("a hung process lives %s", words.Between(c.WedgedKilledAfter.Min, c.WedgedKilledAfter.Max))}
	case c.WedgedKilledAfter == nil && report.Hides(c, "livenessProbe"):
		return []report.Span{report.Plain.Of("a failed process keeps its traffic for %s", words.Between(c.UnreadyAfter.Min, c.UnreadyAfter.Max))}
	}
	failed := "until it exits"
	hung := "is never restarted"
	if c.UnreadyAfter != nil {
		failed = "for " + words.Between(c.UnreadyAfter.Min, c.UnreadyAfter.Max)
	}
	if c.WedgedKilledAfter != nil {
		hung = "lives " + words.Between(c.WedgedKilledAfter.Min, c.WedgedKilledAfter.Max)
	}
	return []report.Span{report.Plain.Of("a failed process keeps its traffic %s; a hung one %s", failed, hung)}
}

func brokenSentence(b *result.BrokenRelease) report.Span {
	switch {
	case b.FailsAfter != nil:
		return report.Plain.Of("a broken version is reported as failed after %s, with %d serving", words.Seconds(*b.FailsAfter), b.MinServing)
	case b.Outcome == result.Complete:
		return report.Plain.Of("a broken version is reported as a success, with %d serving", b.MinServing)
	default:
		return report.Plain.Of("a broken version is never reported as failed; it hangs with %d serving", b.MinServing)
	}
}
