// Package compare finds what differs between two checks. It reads nothing but the result types.
package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Workloads lists the changes of every workload. Variants of one are paired in their order.
func Workloads(before, after []result.Workload) []result.Change {
	changes := []result.Change{}
	unpaired := map[result.Object][]result.Workload{}
	for _, w := range before {
		unpaired[w.Object] = append(unpaired[w.Object], w)
	}
	for _, w := range after {
		if old := unpaired[w.Object]; len(old) > 0 {
			changes = append(changes, Workload(old[0], w)...)
			unpaired[w.Object] = old[1:]
		} else {
			changes = append(changes, result.Change{Object: w.Object, Target: w.Target, Figure: "workload", After: "present", Text: "added"})
		}
	}
	for _, w := range before {
		if old := unpaired[w.Object]; len(old) > 0 {
			changes = append(changes, result.Change{Object: w.Object, Target: w.Target, Figure: "workload", Before: "present", Text: "removed"})
			unpaired[w.Object] = old[1:]
		}
	}
	return changes
}

// reading is a figure with its wording. Two that read the same are no change.
type reading struct {
	key, name string
	value     any
	text      string
}

// Workload lists the figures that differ between two versions of one workload.
func Workload(before, after result.Workload) (changes []result.Change) {
	add := func(container string, old, now []reading) {
		for i, r := range now {
			if old[i].text == r.text {
				continue
			}
			text := fmt.Sprintf("%s %s to %s", r.name, old[i].text, r.text)
			if r.key == "disruptionsAllowed" && r.text == "0" {
				text = "drains now blocked"
			} else if r.key == "disruptionsAllowed" && old[i].text == "0" {
				text = "drains no longer blocked"
			}
			if container != "" && len(after.Containers) > 1 {
				text = container + ": " + text
			}
			changes = append(changes, result.Change{Object: after.Object, Target: after.Target, Container: container, Figure: r.key, Before: old[i].value, After: r.value, Text: text})
		}
	}
	add("", readWorkload(before), readWorkload(after))
	for _, c := range after.Containers {
		if i := slices.IndexFunc(before.Containers, func(old result.Container) bool { return old.Name == c.Name }); i >= 0 {
			add(c.Name, readContainer(before.Containers[i]), readContainer(c))
		}
	}
	return changes
}

func count(key, name string, value *int, none string) reading {
	if value == nil {
		return reading{key: key, name: name, value: nil, text: none}
	}
	return reading{key: key, name: name, value: *value, text: fmt.Sprint(*value)}
}

func typical(key, name string, w *result.Window, none string) reading {
	if w == nil {
		return reading{key: key, name: name, value: nil, text: none}
	}
	return reading{key: key, name: name, value: *w, text: words.Seconds(w.Typical)}
}

func span(key, name string, w *result.Window, none string) reading {
	r := typical(key, name, w, none)
	if w != nil {
		r.text = strings.Replace(words.Between(w.Min, w.Max), " to ", "-", 1)
	}
	return r
}

func readWorkload(w result.Workload) []reading {
	r := w.Rollout
	broken := reading{key: "brokenRelease", name: "a broken version fails after", value: nil, text: "never"}
	if r == nil {
		r = &result.Rollout{}
	}
	rollout := typical("rollout", "rollout", r.Seconds, string(r.Outcome))
	if r.LowerBound && r.Seconds != nil {
		rollout.text += "+"
	}
	if r.Outcome == result.DeadlineExceeded || r.Outcome == result.Aborted {
		rollout.value = r.Outcome
		rollout.text = "failing"
	}
	if b := w.BrokenRelease; b != nil && b.FailsAfter != nil {
		broken.value = *b.FailsAfter
		broken.text = words.Seconds(*b.FailsAfter)
	}
	return []reading{
		{key: "rejected", name: "the API server's verdict", value: w.Rejected, text: map[bool]string{false: "accepted", true: "rejected"}[w.Rejected]},
		count("replicas", "replicas", w.Replicas, "none"), rollout,
		count("minServing", "least serving", &r.MinServing, ""), count("peakPods", "peak pods", &r.PeakPods, ""), lostRequests(r.Traffic), broken,
		count("disruptionsAllowed", "evictions allowed", w.DisruptionsAllowed, "any"),
	}
}

func lostRequests(t *result.Traffic) reading {
	lost := reading{key: "lostSeconds", name: "requests lost", text: "0s"}
	if t != nil {
		lost.value = t.LostSeconds
		lost.text = words.Loss(t.LostSeconds.Typical)
	}
	if t != nil && t.LowerBound {
		lost.text += "+"
	}
	return lost
}

func readContainer(c result.Container) []reading {
	return []reading{
		span("startBudget", "start budget", c.StartBudget, "unlimited"),
		{key: "survivesStartup", name: "survives its start", value: c.SurvivesStartup, text: string(c.SurvivesStartup)},
		typical("readyAfter", "ready after", c.ReadyAfter, "never"),
		span("unreadyAfter", "traffic kept after failing", c.UnreadyAfter, "until it exits"),
		span("wedgedKilledAfter", "hung process killed after", c.WedgedKilledAfter, "never"),
		typical("sigtermAfter", "SIGTERM at", c.SigtermAfter, ""), typical("sigkillAfter", "SIGKILL at", c.SigkillAfter, ""),
	}
}

var listIndex = lazy.Regexp(`\[\d+\]`)

// StableField is a finding's field without its list indexes, which change when a container is added.
func StableField(f result.Finding) string { return listIndex().ReplaceAllString(f.Field, "[]") }

// Findings divides the findings into new, fixed and unchanged. One that only moves is unchanged, and
// one that becomes more severe is new.
func Findings(before, after []result.Finding) (added, fixed []result.Finding, unchanged int) {
	type key struct {
		rule, field string
		severity    result.Severity
		object      result.Object
	}
	added = append([]result.Finding{}, after...)
	fixed = append([]result.Finding{}, before...)
	// Pair by field first. Where a rule is not about one field, what is left is the same problem, written another way.
	for _, byField := range []bool{true, false} {
		keyOf := func(f result.Finding) key {
			if byField || strings.Contains(f.Rule, "field") {
				return key{rule: f.Rule, field: StableField(f), severity: f.Severity, object: f.Object}
			}
			return key{rule: f.Rule, field: "", severity: f.Severity, object: f.Object}
		}
		unpaired := map[key]int{}
		paired := map[key]int{}
		for _, f := range fixed {
			unpaired[keyOf(f)]++
		}
		added = slices.DeleteFunc(added, func(f result.Finding) bool {
			k := keyOf(f)
			paired[k]++
			return paired[k] <= unpaired[k]
		})
		fixed = slices.DeleteFunc(fixed, func(f result.Finding) bool {
			paired[keyOf(f)]--
			return paired[keyOf(f)] >= 0
		})
	}
	return added, fixed, len(after) - len(added)
}
