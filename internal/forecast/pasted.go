package forecast

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/partial"
	"github.com/rollcast/rollcast/internal/words"
)

// pasteAssumptions say what was made of text that is no plain manifest.
func (f *Forecaster) pasteAssumptions() (assumptions []string) {
	const mostRanges = 8
	for _, file := range f.cluster.Set.Pasted {
		text := file.Name + " is read as pasted text; kubectl would not take it as it stands."
		if left := file.Pasted.LeftOut; len(left) > 0 {
			text += fmt.Sprintf(" %s %s %s left out, as prose, prompts or other output.",
				words.Plural(len(left), "Line", "Lines"), words.List(lineRanges(left), mostRanges), words.Plural(len(left), "is", "are"))
		}
		assumptions = append(assumptions, text)
	}
	for _, w := range f.chosen {
		if w.Partial != nil {
			assumptions = append(assumptions, unshownAssumption(w))
		}
	}
	return slices.Compact(assumptions)
}

// lineRanges takes in a single empty line between two.
func lineRanges(lines []int) (ranges []string) {
	for first := 0; first < len(lines); {
		last := first
		for last+1 < len(lines) && lines[last+1]-lines[last] <= 2 {
			last++
		}
		text := strconv.Itoa(lines[first])
		if last > first {
			text += " to " + strconv.Itoa(lines[last])
		}
		ranges = append(ranges, text)
		first = last + 1
	}
	return ranges
}

func unshownAssumption(w *cluster.Workload) string {
	keys := w.UnshownKeys()
	subject := "`kubectl describe`"
	remedy := " `kubectl get -o yaml` shows them."
	switch w.Partial.Source {
	case partial.Fragment:
		subject = fmt.Sprintf("The fragment at %s is completed to a %s. It", w.At, w.Kind)
		remedy = ""
	case partial.Elided:
		subject = fmt.Sprintf("Some lines of %s are left out. It", w.Name)
		remedy = ""
	case partial.DescribedPod:
		subject = "`kubectl describe` of a Pod"
	case partial.Described:
	}
	if len(keys) == 0 {
		return subject + " shows all that is needed."
	}
	return fmt.Sprintf("%s does not show %s. Those are unknown: they raise no finding, and figures that need them are for a stand-in.%s",
		subject, words.List(keys, len(keys)), remedy)
}

// setAside names the autoscalers that lose to another of the same workload.
func (f *Forecaster) setAside() (assumptions []string) {
	for _, w := range f.chosen {
		for _, other := range w.OtherAutoscalers {
			assumptions = append(assumptions, fmt.Sprintf("%s has more than one autoscaler. That at %s has the lowest floor and counts; that at %s is set aside.",
				w.Name, w.Autoscaler.At, other.At))
		}
	}
	return assumptions
}
