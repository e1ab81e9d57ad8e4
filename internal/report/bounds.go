package report

import (
	"fmt"
	"math"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Without a start time, a duration is only the least that it can be. These say so wherever one is shown.

// boundCell is a time in a table. A lower bound gets a plus, unless it is written as whole days.
func boundCell(s style, seconds float64, isBound bool) span {
	const hour, day = 3600, 86400
	isWholeDays := math.Round(seconds) >= 2*day && math.Mod(math.Round(seconds/hour), 24) == 0
	if isBound && !isWholeDays {
		return s.is(words.Seconds(seconds) + "+")
	}
	return s.is(words.Seconds(seconds))
}

// boundPhrase is a complete rollout's least time, with what the start time adds.
func boundPhrase(r *result.Rollout) string {
	if !r.WaitsForStart {
		return "at least " + words.Seconds(r.Seconds.Typical)
	}
	added := "the start time"
	if r.Waves > 1 {
		added = fmt.Sprintf("%d x the start time", r.Waves)
	}
	return fmt.Sprintf("at least %s, plus %s", words.Seconds(r.Seconds.Typical), added)
}

func isBound(r *result.Rollout) bool {
	return r != nil && r.LowerBound && r.Waves > 0 && r.Outcome == result.Complete
}

// rolloutOutcome is not red or green when it rests on a placeholder.
func rolloutOutcome(r *result.Rollout) span {
	outcome := outcomeSpan(r.Outcome, r.Seconds)
	if isBound(r) {
		outcome = green.is("complete after " + boundPhrase(r))
	}
	if len(r.Unknown) > 0 {
		outcome = plain.of("%s, with a stand-in for %s", outcome.text, shortPath(r.Unknown[0]))
	}
	return outcome
}

// withPlaceholders says so if a drain's or an upgrade's outcome rests on placeholders.
func withPlaceholders(m result.Maintenance, outcome span) span {
	if len(m.Unknown) == 0 {
		return outcome
	}
	return yellow.of("cannot tell, as placeholders stand in %s; with stand-ins, %s", objectNames(m.Unknown), outcome.text)
}

func maintenanceOutcome(m result.Maintenance) span {
	if m.Outcome == result.Complete && m.Seconds != nil {
		return green.of("complete after %s", maintenanceTime(m))
	}
	return outcomeSpan(m.Outcome, m.Seconds)
}

func maintenanceTime(m result.Maintenance) string {
	if m.LowerBound {
		return "at least " + words.Seconds(m.Seconds.Typical) + ", plus the start times that budgets wait for"
	}
	return typicalTime(m.Seconds)
}
