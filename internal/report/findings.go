package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/result"
)

// WithoutNotes cuts a list that is in order of severity.
func WithoutNotes(findings []result.Finding) (serious, notes []result.Finding) {
	end := len(findings)
	for end > 0 && findings[end-1].Severity == result.Note {
		end--
	}
	return findings[:end], findings[end:]
}

// SeverityStyle is the colour of a severity.
func SeverityStyle(s result.Severity) Style {
	return map[result.Severity]Style{result.Error: Red, result.Warning: Yellow, result.Note: Blue}[s]
}

// HelmSuffix is HelmSource in brackets, to follow a message or a location.
func HelmSuffix(f result.Finding) string {
	if HelmSource(f) == "" {
		return ""
	}
	return " (" + f.HelmSource + ")"
}

// HelmSource is empty where the finding is shown in that template anyway.
func HelmSource(f result.Finding) string {
	_, template, _ := strings.Cut(f.HelmSource, "/templates/")
	if slices.ContainsFunc(f.Labels, func(l result.Label) bool { return strings.HasSuffix(l.File, "templates/"+template) }) {
		return ""
	}
	return f.HelmSource
}

// CountByRule lists the rules in order of first appearance, each with its count.
func CountByRule(findings []result.Finding) string {
	var rules []string
	counts := map[string]int{}
	for _, f := range findings {
		counts[f.Rule]++
		if counts[f.Rule] == 1 {
			rules = append(rules, f.Rule)
		}
	}
	for i, rule := range rules {
		rules[i] = fmt.Sprintf("%s (%d)", rule, counts[rule])
	}
	return strings.Join(rules, ", ")
}
