package report

import (
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// MostTabled is the number of workloads beyond which a check gives only its answer, unless it is verbose.
const MostTabled = 30

// CheckVerdict counts the workloads, the findings, and what was left out.
func CheckVerdict(check *result.Check) []Span {
	counts := map[result.Severity]int{}
	for _, finding := range check.Findings {
		counts[finding.Severity]++
	}
	subject := countWorkloads(check.Workloads)
	if HasSeveralTargets(check.Header) {
		subject += " in " + words.Count(len(check.Targets), "target")
	}
	verdict := []Span{Bold.Of("%s: ", subject)}
	add := func(s Span) {
		if len(verdict) > 1 {
			verdict = append(verdict, Plain.Is(", "))
		}
		verdict = append(verdict, s)
	}
	for _, severity := range []result.Severity{result.Error, result.Warning, result.Note} {
		if n := counts[severity]; n > 0 {
			add(SeverityStyle(severity).Is(words.Count(n, string(severity))))
		}
	}
	switch {
	case len(verdict) > 1:
	case len(check.Workloads) == 0:
		add(Plain.Is("nothing was forecast"))
	case IsPartial(check.Header):
		add(Plain.Is("no findings in what was analysed"))
	default:
		add(Green.Is("no findings"))
	}
	if check.Ignored > 0 {
		add(Plain.Of("%d ignored", check.Ignored))
	}
	if n := len(check.NotAnalysed); n > 0 {
		add(Yellow.Of("%d not analysed", n))
	}
	if n := len(check.Unread); n > 0 {
		add(Red.Of("%d unread", n))
	}
	return verdict
}

// countWorkloads counts the workloads that roll apart from the Jobs, CronJobs and bare Pods.
func countWorkloads(workloads []result.Workload) string {
	rolling := 0
	others := map[string]int{}
	for _, w := range workloads {
		if w.Replicas != nil {
			rolling++
		} else {
			others[w.Kind]++
		}
	}
	var parts []string
	if rolling > 0 || len(workloads) == 0 {
		parts = append(parts, words.Count(rolling, "workload"))
	}
	for _, k := range kinds {
		if k.countedApart && others[k.name] > 0 {
			parts = append(parts, words.Count(others[k.name], k.name))
		}
	}
	return words.List(parts, len(parts))
}

// InputSummary says what was read, and what was skipped.
func InputSummary(h result.Header) string {
	var sources []string
	if h.Input.Files > 0 || h.Input.Cluster == "" {
		sources = append(sources, words.Count(h.Input.Files, "file"))
	}
	if h.Input.Cluster != "" {
		sources = append(sources, "cluster "+h.Input.Cluster)
	}
	text := "Read " + words.Count(h.Input.Objects, "object") + " in " + strings.Join(sources, " and ") + " for Kubernetes " + h.KubeVersion
	if h.Input.Config != "" {
		text += ", with " + h.Input.Config
	}
	var skipped []string
	if n := h.Input.Unrelated; n > 0 {
		skipped = append(skipped, words.Count(n, "object")+" of other kinds")
	}
	if n := h.Input.NotKubernetes; n > 0 {
		skipped = append(skipped, words.Count(n, "document")+words.Plural(n, " that is", " that are")+" not Kubernetes")
	}
	if len(skipped) > 0 {
		text += "; skipped " + strings.Join(skipped, " and ")
	}
	return text + "."
}
