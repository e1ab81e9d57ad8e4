package manifest

import (
	"math"
	"strconv"

	"github.com/rollcast/rollcast/internal/document"
)

// The kinds that hold Argo Rollouts' metrics.
const (
	AnalysisTemplateKind        = "AnalysisTemplate"
	ClusterAnalysisTemplateKind = "ClusterAnalysisTemplate"
)

// AnalysisRef names an AnalysisTemplate.
type AnalysisRef struct {
	Name         string
	ClusterScope bool
}

// AnalysisTemplate is one of either kind, of which the time matters.
type AnalysisTemplate struct {
	Object
	// Seconds is what its longest metric takes to pass, and infinite if one never ends.
	Seconds float64
	// Untimed is set if a part of that is an argument, or a Job's run.
	Untimed bool
	// Includes are the templates whose metrics run beside its own.
	Includes []AnalysisRef
}

func analysisRef(c document.Cursor) AnalysisRef {
	return AnalysisRef{Name: c.Get("templateName").Text(), ClusterScope: c.Get("clusterScope").Flag().Value}
}

// analysisStep gets its time when the templates are linked. With no analysis written, it does nothing.
func analysisStep(c document.Cursor) Step {
	step := Step{At: c.Place()}
	for template := range c.Get("templates").Items() {
		step.Kind = AnalysisStep
		step.Analyses = append(step.Analyses, analysisRef(template))
	}
	return step
}

func (d decoder) analysisTemplate(c document.Cursor) Typed {
	t := &AnalysisTemplate{Object: *d.object}
	if t.Kind == ClusterAnalysisTemplateKind {
		t.Object = d.clusterScoped()
	}
	for metric := range c.Get("spec", "metrics").Items() {
		t.addMetric(metric)
	}
	for included := range c.Get("spec", "templates").Items() {
		t.Includes = append(t.Includes, analysisRef(included))
	}
	return t
}

func (t *AnalysisTemplate) addMetric(metric document.Cursor) {
	seconds := func(key string) float64 {
		value, valid := durationOf(metric.Get(key))
		t.Untimed = t.Untimed || !valid && metric.Get(key).Written()
		return value
	}
	takes := seconds("initialDelay")
	interval := seconds("interval")
	written := metric.Get("count")
	count, err := strconv.Atoi(written.Text())
	switch {
	case written.Written() && err != nil:
		t.Untimed = true
	case count > 0:
		takes += float64(count-1) * interval
	case interval > 0:
		takes = math.Inf(1)
	}
	t.Seconds = max(t.Seconds, takes)
	t.Untimed = t.Untimed || metric.Get("provider", "job").Written()
}
