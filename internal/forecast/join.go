package forecast

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
)

// gaps are the words before and after the part of an assumption that differs between targets.
var gaps = [][2]string{
	{"The start time of ", " is unknown and counts"},
	{"The shutdown time of ", " is unknown and counts"},
	{"Init containers of ", " count as 0s"},
	{"The preStop hook of ", " does more than sleep"},
	{"The postStart hook of ", " counts as 0s"},
	{"Placement is assumed for ", ": the input has no Pods"},
	{"Volumes are not simulated, so the time to move those of ", ", and their zones"},
}

// lists are the beginnings of assumptions that end in a list.
var lists = []string{unknownValues, standIns}

// JoinAssumptions says once what several forecasts have each said of their own workloads.
func JoinAssumptions(each [][]string) []string {
	if len(each) == 1 {
		return each[0]
	}
	var sentences [][2]string
	subjects := map[[2]string][]string{}
	for _, text := range slices.Concat(each...) {
		around, subject := withGap(text)
		if subjects[around] == nil {
			sentences = append(sentences, around)
		}
		subjects[around] = append(subjects[around], subject)
	}
	joined := []string{}
	for _, around := range sentences {
		isCovered := around[0] == roomForAll && subjects[[2]string{roomAndThreeNodes}] != nil
		if !isCovered {
			joined = append(joined, around[0]+joinSubjects(around[0], subjects[around])+around[1])
		}
	}
	return joined
}

func withGap(text string) (around [2]string, subject string) {
	for _, gap := range gaps {
		if rest, begins := strings.CutPrefix(text, gap[0]); begins && strings.Contains(rest, gap[1]) {
			at := strings.Index(rest, gap[1])
			return [2]string{gap[0], rest[at:]}, rest[:at]
		}
	}
	for _, opening := range lists {
		if rest, begins := strings.CutPrefix(text, opening); begins {
			list, advice := strings.TrimSuffix(rest, giveCount), ""
			if list != rest {
				advice = giveCount
			}
			return [2]string{opening, "." + advice}, strings.TrimSuffix(list, ".")
		}
	}
	return [2]string{text}, ""
}

func joinSubjects(opening string, subjects []string) string {
	const mostNamed = 3
	distinct := slices.Compact(slices.Sorted(slices.Values(subjects)))
	isCounted := slices.ContainsFunc(distinct, func(subject string) bool { return strings.Contains(subject, " ") })
	switch {
	case slices.Contains(lists, opening) && len(distinct) > mostNamed:
		return fmt.Sprintf("%s; and others in %s", strings.Join(distinct[:mostNamed], "; "), words.Count(len(distinct)-mostNamed, "more target"))
	case slices.Contains(lists, opening):
		return strings.Join(distinct, "; ")
	case len(distinct) <= mostNamed && !isCounted:
		return words.List(distinct, mostNamed)
	}
	return "workloads in " + words.Count(len(subjects), "target")
}
