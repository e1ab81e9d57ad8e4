package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// ToolTitle names the tool as its users do.
func ToolTitle(s result.Sync) string {
	action := "upgrade"
	if s.Install {
		action = "install"
	}
	return map[string]string{
		"helm":                "helm " + action,
		"helm3":               "helm 3 " + action,
		"kubectl":             "kubectl apply",
		"kubectl-server-side": "kubectl apply --server-side",
		"argocd":              "Argo CD's sync",
		"flux":                "Flux's reconciliation",
	}[s.Tool]
}

// Syncs lists each target's, worst first.
func Syncs(release *result.Release) []result.Sync {
	if len(release.Releases) > 0 {
		return release.Releases
	}
	return []result.Sync{release.Sync}
}

// IsQuiet reports whether a release starts and stops no pod, and has nothing else to say.
func IsQuiet(s result.Sync) bool {
	return s.Outcome == result.Complete && len(s.Jobs) == 0 && len(downNames(s)) == 0 &&
		!slices.ContainsFunc(s.Workloads, func(w result.SyncedWorkload) bool { return w.Action != "none" })
}

// QuietSentence is all that is said of such releases.
func QuietSentence(quiet []result.Sync, namesTargets bool) Span {
	const mostNamed = 3
	if !namesTargets {
		return Green.Is("Nothing restarts: no pod template or replica count changes.")
	}
	var names []string
	for _, s := range quiet {
		names = append(names, s.Target)
	}
	return Green.Of("Nothing restarts in %s.", words.List(names, mostNamed))
}

// SplitQuiet keeps the order of both parts.
func SplitQuiet(all []result.Sync) (active, quiet []result.Sync) {
	for _, s := range all {
		if IsQuiet(s) {
			quiet = append(quiet, s)
		} else {
			active = append(active, s)
		}
	}
	return active, quiet
}

// SyncVerdict is one sentence: the outcome, the time against the timeout, what restarts, and what goes to zero.
func SyncVerdict(s result.Sync) []Span {
	if s.Outcome == result.NotForecast {
		return []Span{Yellow.Is("No release is forecast.")}
	}
	outcome := syncOutcome(s)
	if len(s.Unknown) > 0 {
		outcome = Yellow.Of("cannot be told, as values of %s are unknown; with stand-ins it %s", objectNames(s.Unknown), outcome.Text)
	}
	down := downNames(s)
	unfinished := namesOf(s, func(w result.SyncedWorkload) bool { return w.From != nil && w.To == nil && w.Action != "held" })
	if s.Outcome == result.Complete && len(down)+len(unfinished) > 0 {
		outcome.Style = Plain
	}
	clauses := []Span{outcome, Plain.Is(whatHappens(s))}
	if s.Outcome == result.Complete && len(unfinished) > 0 {
		clauses = append(clauses, Red.Of("%s never %s", listed(unfinished), words.Plural(len(unfinished), "finishes", "finish")))
	}
	switch {
	case len(down) > 0:
		clauses = append(clauses, Yellow.Is(listed(down)))
	case !s.Install:
		clauses = append(clauses, Plain.Is("nothing goes to zero"))
	}
	last := len(clauses) - 1
	for i := range last {
		clauses[i].Text += "; "
	}
	clauses[last].Text += "."
	return append([]Span{Bold.Is(ToolTitle(s) + " ")}, clauses...)
}

func listed(names []string) string {
	const mostNamed = 3
	return words.List(names, mostNamed)
}

func syncOutcome(s result.Sync) Span {
	switch {
	case s.Outcome == result.Rejected:
		return Red.Of("is rejected, as the API server refuses %s", objectNames(s.Refused))
	case s.Seconds == nil:
		return Red.Is("never ends")
	case s.Outcome == result.TimedOut && s.LongestStep != nil:
		return Red.Of("times out: a step needs %s, and gets %s", atLeast(s, *s.LongestStep), words.Seconds(*s.Timeout))
	case s.Outcome == result.TimedOut:
		return Red.Of("times out after %s", words.Seconds(s.Seconds.Typical))
	case s.Outcome == result.Failed:
		return Red.Of("fails after %s", words.Seconds(s.Seconds.Typical))
	}
	time := TypicalTime(s.Seconds)
	if s.LowerBound {
		time = atLeast(s, s.Seconds.Typical)
	}
	switch {
	case s.Timeout == nil:
		return Green.Of("completes after %s, with no timeout", time)
	case s.Seconds.Typical > *s.Timeout:
		return Green.Of("completes after %s, as each step has its own %s timeout", time, words.Seconds(*s.Timeout))
	default:
		return Green.Of("completes after %s of its %s timeout", time, words.Seconds(*s.Timeout))
	}
}

func atLeast(s result.Sync, seconds float64) string {
	if s.LowerBound {
		return "at least " + words.Seconds(seconds)
	}
	return words.Seconds(seconds)
}

func namesOf(s result.Sync, wanted func(result.SyncedWorkload) bool) (names []string) {
	for _, w := range s.Workloads {
		if wanted(w) {
			names = append(names, w.Name)
		}
	}
	return names
}

func whatHappens(s result.Sync) string {
	var parts []string
	add := func(action, one, many string) {
		names := namesOf(s, func(w result.SyncedWorkload) bool { return w.Action == action })
		subject := listed(names)
		if len(names) > 3 {
			subject = words.Count(len(names), "workload")
		}
		if len(names) > 0 {
			parts = append(parts, subject+" "+words.Plural(len(names), one, many))
		}
	}
	add("restart", "restarts", "restart")
	if len(parts) > 0 && s.Outcome == result.Rejected {
		parts[0] += " all the same"
	}
	add("create", "starts", "start")
	add("scale", "scales", "scale")
	add("delete", "is deleted", "are deleted")
	if len(parts) == 0 {
		return "nothing restarts"
	}
	return strings.Join(parts, ", ")
}

// downNames has a phrase for each workload and Service that goes to zero. A Service that only follows its namesake is left out.
func downNames(s result.Sync) (phrases []string) {
	isDown := map[string]bool{}
	for _, w := range s.Workloads {
		if w.Down {
			isDown[w.Name] = true
			phrases = append(phrases, w.Name+" goes to zero "+downTime(s, w.DownFor))
		}
	}
	for _, service := range s.Services {
		if service.Down && (service.SelectorMoves || len(isDown) == 0) {
			phrases = append(phrases, "Service "+service.Name+" has no endpoint "+downTime(s, service.DownFor))
		}
	}
	return phrases
}

func downTime(s result.Sync, seconds *float64) string {
	if seconds == nil {
		return "for good"
	}
	return "for " + atLeast(s, *seconds)
}

// BreakEvenSentences say how long the unknown times may be: the tightest, and the others that are within reach.
func BreakEvenSentences(s result.Sync) (sentences []string) {
	const farOff = 300
	alike := func(b result.BreakEven) result.BreakEven {
		b.Object = result.Object{Kind: map[string]string{"Job": "Job", "Pod": "Job"}[b.Kind]}
		return b
	}
	for i, group := range GroupBy(s.BreakEvens, alike) {
		b := alike(group[0])
		if i > 0 && b.Seconds > farOff {
			break
		}
		verb := "times out"
		switch {
		case b.Outcome == result.Failed:
			verb = "fails"
		case s.Timeout == nil:
			verb = "never ends"
		}
		need := "needs over %s to start"
		if b.Kind == "Job" {
			need = "runs for over %s"
		} else if b.Killed {
			need += ", as a probe then kills it"
		}
		var names []string
		for _, each := range group {
			names = append(names, each.Name)
		}
		sentences = append(sentences, fmt.Sprintf("It %s if %s "+need+".", verb, strings.Join(names, " or "), words.Seconds(b.Seconds)))
	}
	return sentences
}

// SyncRemarks are the sentences that follow a verdict: the reason, the break-evens, what the tool misses, and the notes.
func SyncRemarks(s result.Sync) (remarks []string) {
	if s.Reason != nil {
		remarks = append(remarks, *s.Reason)
	}
	remarks = append(remarks, BreakEvenSentences(s)...)
	if s.Outcome == result.Complete {
		remarks = append(remarks, unnoticed(s)...)
	}
	if left := namesOf(s, func(w result.SyncedWorkload) bool { return w.Action == "left" }); len(left) > 0 {
		remarks = append(remarks, "Nothing deletes "+listed(left)+", which the new version no longer has.")
	}
	return append(remarks, s.Notes...)
}

// unnoticed is what goes wrong, or goes on, after the tool has reported success.
func unnoticed(s result.Sync) (remarks []string) {
	const mostExplained = 3
	var later []string
	last := 0.0
	for _, row := range SyncRows(s) {
		switch {
		case row.Trouble != "" && len(remarks) < mostExplained:
			remarks = append(remarks, "The tool does not notice "+row.Name+": "+words.LowerFirst(row.Trouble))
		case row.To != nil && *row.To > s.Seconds.Typical+1 && row.Kind != Deletion:
			later = append(later, row.Name)
			last = max(last, *row.To)
		}
	}
	if len(later) > 0 {
		remarks = append(remarks, fmt.Sprintf("The tool does not wait for the end of %s, at %s.", listed(later), atLeast(s, last)))
	}
	return remarks
}

// QuietCaveats are what a release that restarts nothing still has to say.
func QuietCaveats(release *result.Release) (caveats []string) {
	for _, s := range Syncs(release) {
		caveats = append(caveats, s.Notes...)
	}
	return caveats
}
