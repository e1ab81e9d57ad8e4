package forecast

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
)

// A sentence is an assumption with a gap for its subject. The public results hold assumptions only as text, so
// joining those of several forecasts has to read them back. It does so with the value that wrote them, and never with
// a copy of the wording.
type sentence struct {
	opening, closing string
	// listsValues is set if the subject is a list of values, and not the names of workloads.
	listsValues bool
}

var (
	unknownStartup = sentence{opening: "The start time of ", closing: " is unknown and counts as 0s; "}

	unknownShutdown = sentence{
		opening: "The shutdown time of ",
		closing: " is unknown and counts as 0s. Give it with --shutdown or the rollcast/shutdown annotation.",
	}
	unknownInit      = sentence{opening: "Init containers of ", closing: " count as 0s. Give their run time with rollcast/startup.NAME."}
	unknownPreStop   = sentence{opening: "The preStop hook of ", closing: " does more than sleep; that part counts as 0s."}
	unknownPostStart = sentence{opening: "The postStart hook of ", closing: " counts as 0s; include it in the start time."}
	assumedPlacement = sentence{
		opening: "Placement is assumed for ",
		closing: ": the input has no Pods of theirs, so they are placed as the scheduler would. A dump gives the real one.",
	}
	volumesLeftOut = sentence{opening: "The time to detach and attach the volumes of ", closing: " is left out."}

	unknownValues = sentence{opening: "These placeholders are unknown values: ", closing: ".", listsValues: true}
	standIns      = sentence{
		opening:     "Figures that depend on a placeholder are for a stand-in, and raise no finding: ",
		closing:     ".",
		listsValues: true,
	}
	standInsWithCount = sentence{opening: standIns.opening, closing: ". Give a count with --replicas.", listsValues: true}

	foreignOwner = sentence{
		opening: "The owner of the pods of ",
		closing: " is not in the input or not modelled. An evicted one is assumed to be replaced by its like, " +
			"with the same labels and volumes.",
	}
	staysUnready = sentence{opening: "Pods of ", closing: " that are not ready are assumed to stay so, unless they have only just started."}
	idleJobs     = sentence{opening: "The input has no Pods of ", closing: ", so no Job of those is taken to be running."}
	unusedIgnore = sentence{opening: "The entry at ", closing: ", which does not fire there."}
)

// joinable are those that are said once for all targets. The first that fits is taken.
var joinable = []sentence{
	unknownStartup, unknownShutdown, unknownInit, unknownPreStop, unknownPostStart, assumedPlacement, volumesLeftOut,
	unknownValues, standInsWithCount, standIns, unknownRuntime, promotedAtOnce, unknownTemplate,
}

func (s sentence) about(subject string) string { return s.opening + subject + s.closing }

// read undoes about. Whatever was added to the text becomes part of the closing.
func (s sentence) read(text string) (whole sentence, subject string, ok bool) {
	rest, begins := strings.CutPrefix(text, s.opening)
	if !begins {
		return s, "", false
	}
	if s.listsValues { // a value can hold anything, the closing included
		subject, ok = strings.CutSuffix(rest, s.closing)
		return s, subject, ok
	}
	subject, added, ok := strings.Cut(rest, s.closing)
	s.closing += added
	return s, subject, ok
}

// sentenceOf takes any other assumption for one without a subject.
func sentenceOf(text string) (whole sentence, subject string) {
	for _, known := range joinable {
		if whole, subject, ok := known.read(text); ok {
			return whole, subject
		}
	}
	return sentence{opening: text}, ""
}

// IsUnusedIgnore reports whether an assumption is about an entry of the settings that silences nothing.
func IsUnusedIgnore(assumption string) bool {
	_, _, ok := unusedIgnore.read(assumption)
	return ok
}

// JoinAssumptions says once what several forecasts have each said of their own workloads.
func JoinAssumptions(each [][]string) []string {
	if len(each) == 1 {
		return each[0]
	}
	var said []sentence
	subjects := map[sentence][]string{}
	for _, text := range slices.Concat(each...) {
		s, subject := sentenceOf(text)
		if subjects[s] == nil {
			said = append(said, s)
		}
		subjects[s] = append(subjects[s], subject)
	}
	joined := []string{}
	for _, s := range said {
		isCovered := s == roomForAll && subjects[roomAndThreeNodes] != nil
		if !isCovered {
			joined = append(joined, s.about(s.joinSubjects(subjects[s])))
		}
	}
	return joined
}

func (s sentence) joinSubjects(subjects []string) string {
	const mostNamed = 3
	distinct := slices.Compact(slices.Sorted(slices.Values(subjects)))
	// A name has no space, so such a subject is already a list or a count.
	isCounted := slices.ContainsFunc(distinct, func(subject string) bool { return strings.Contains(subject, " ") })
	switch {
	case s.listsValues && len(distinct) > mostNamed:
		return fmt.Sprintf("%s; and others in %s", strings.Join(distinct[:mostNamed], "; "), words.Count(len(distinct)-mostNamed, "more target"))
	case s.listsValues:
		return strings.Join(distinct, "; ")
	case len(distinct) <= mostNamed && !isCounted:
		return words.List(distinct, mostNamed)
	}
	return "workloads in " + words.Count(len(subjects), "target")
}
