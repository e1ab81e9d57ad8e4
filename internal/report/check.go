package report

import (
	"io"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// mostBlocks is the number of workloads up to which each gets a block of sentences, and not a row.
const mostBlocks = 4

// Check writes the figures, then the findings, then what the forecast rests on. Where that is long, the verdict comes first.
func Check(w io.Writer, check *result.Check, options Options) error {
	p := printerFor(check.Header, options)
	hasWorking := slices.ContainsFunc(check.Workloads, func(w result.Workload) bool { return w.Working != nil })
	if len(check.Workloads) > mostBlocks || len(check.Workloads) > 0 && (p.namesTargets || len(check.NotAnalysed) > 0) {
		p.wrap(2, checkVerdict(check)...)
		p.wrap(2, coverageSpan(check.Header))
		p.gap()
	}
	switch isLarge := len(check.Workloads) > mostTabled; {
	case isLarge && !p.options.Verbose && !hasWorking:
		p.briefCheck(check)
		return p.writeTo(w)
	case isLarge || !hasWorking && len(check.Workloads) > mostBlocks:
		p.workloadTable(check)
	default:
		for _, workload := range check.Workloads {
			p.workloadBlock(workload)
			p.working(workload.Working, workload.File)
		}
	}
	folded := p.findings(check.Findings, hasWorking)
	p.assumed(check.Header)
	p.notAnalysed(check.Header)
	p.gap()
	p.wrap(2, checkVerdict(check)...)
	p.wrap(2, coverageSpan(check.Header))
	if len(folded) > 0 {
		p.wrap(2, faint.of("Notes, shown with -v: %s", countByRule(folded)))
	}
	p.checkFooter(check)
	return p.writeTo(w)
}

// checkVerdict counts the workloads, the findings, and what was left out.
func checkVerdict(check *result.Check) []span {
	counts := map[result.Severity]int{}
	for _, finding := range check.Findings {
		counts[finding.Severity]++
	}
	subject := countWorkloads(check.Workloads)
	if hasSeveralTargets(check.Header) {
		subject += " in " + words.Count(len(check.Targets), "target")
	}
	verdict := []span{bold.of("%s: ", subject)}
	add := func(s span) {
		if len(verdict) > 1 {
			verdict = append(verdict, plain.is(", "))
		}
		verdict = append(verdict, s)
	}
	for _, severity := range []result.Severity{result.Error, result.Warning, result.Note} {
		if n := counts[severity]; n > 0 {
			add(severityStyle(severity).is(words.Count(n, string(severity))))
		}
	}
	switch {
	case len(verdict) > 1:
	case len(check.Workloads) == 0:
		add(plain.is("nothing was forecast"))
	case isPartial(check.Header):
		add(plain.is("no findings in what was analysed"))
	default:
		add(green.is("no findings"))
	}
	if check.Ignored > 0 {
		add(plain.of("%d ignored", check.Ignored))
	}
	if n := len(check.NotAnalysed); n > 0 {
		add(yellow.of("%d not analysed", n))
	}
	if n := len(check.Unread); n > 0 {
		add(red.of("%d unread", n))
	}
	return verdict
}

func (p *printer) checkFooter(check *result.Check) {
	if len(check.Findings) > 0 {
		p.wrap(2, faint.of("To learn more about a rule: rollcast explain %s", check.Findings[0].Rule))
	}
	p.wrap(2, faint.is(inputSummary(check.Header)))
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

func inputSummary(h result.Header) string {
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
