// Package explain puts the simulator's values into the sentences that results carry.
//
// What must stay true:
//   - It only reads a run, and must be asked before that run is rolled back.
//   - No other part of the simulator imports it, so no decision can rest on a sentence.
package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/internal/words"
)

// unschedulable words the scheduler's diagnosis, and returns the field behind the commonest cause that has one.
func unschedulable(diagnosis scheduler.Diagnosis) (string, document.Place) {
	if len(diagnosis.Refusals) == 0 {
		return "there is no node", document.Place{}
	}
	commonestFirst := func(a, b scheduler.Counted) int {
		return cmp.Or(b.Nodes-a.Nodes, cmp.Compare(phrase(a.Refusal), phrase(b.Refusal)))
	}
	var causes []string
	var field document.Place
	for _, counted := range slices.SortedFunc(slices.Values(diagnosis.Refusals), commonestFirst) {
		causes = append(causes, fmt.Sprintf("%d %s", counted.Nodes, phrase(counted.Refusal)))
		if field.File == nil {
			field = fieldOf(counted.Refusal)
		}
	}
	return fmt.Sprintf("0 of %s available: %s", words.Count(diagnosis.Nodes, "node"), strings.Join(causes, ", ")), field
}

func phrase(refusal scheduler.Refusal) string {
	return strings.Replace(refusal.Cause.Phrase, "%s", refusal.Detail, 1)
}

func fieldOf(refusal scheduler.Refusal) document.Place {
	switch {
	case refusal.Field == nil:
		return document.Place{}
	case refusal.Cause.Below == "":
		return *refusal.Field
	default:
		return refusal.Field.Child(strings.Replace(refusal.Cause.Below, "%s", refusal.Detail, 1))
	}
}
