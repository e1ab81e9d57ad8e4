package report

import (
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// shortName is KIND/NAME as kubectl and --workload take it.
func shortName(o result.Object) string {
	if short := kindOf(o).short; short != "" {
		return short + "/" + o.Name
	}
	return strings.ToLower(o.Kind) + "/" + o.Name
}

func fullName(o result.Object) string {
	if o.Namespace == "" {
		return o.Kind + " " + o.Name
	}
	return o.Kind + " " + o.Namespace + "/" + o.Name
}

func fileLine(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}

// typicalTime is a typical time with its window.
func typicalTime(w *result.Window) string {
	if span := words.Between(w.Min, w.Max); span != words.Seconds(w.Typical) {
		return words.Seconds(w.Typical) + " (" + span + ")"
	}
	return words.Seconds(w.Typical)
}

// timeOrOutcome is a rollout's typical time, or its outcome if it does not complete.
func timeOrOutcome(outcome result.Outcome, seconds *result.Window) string {
	if outcome == result.Complete && seconds != nil {
		return words.Seconds(seconds.Typical)
	}
	return string(outcome)
}

func (p *printer) bullets(items []string, s style) {
	for _, item := range items {
		p.wrap(4, s.is("  - "+item))
	}
}

// inTarget follows an object's name, if objects need their target's.
func inTarget(target string, namesTargets bool) string {
	if !namesTargets || target == "" {
		return ""
	}
	return " in " + target
}
