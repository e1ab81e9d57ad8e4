package carry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/origin"
)

// Misfit says what is wrong with the changes that another object got from the edit for this one, if anything.
// A shared line can feed other fields, and what is right for one target's container need not be for another's.
func (o Object) Misfit(other Object) string {
	for _, meant := range o.changes {
		for _, got := range other.changes {
			switch {
			case slices.Contains(got.steps, meant.key()):
				if source := o.sourceOfCopy(meant); got.old == nil && source != nil && !other.stillCopies(got, source) {
					return fmt.Sprintf("its %s is a copy of %s, and that of %s differs", meant.key(), origin.PathOf(source), other.Ref("").Name)
				}
			case meant.spillsInto(got) && !slices.ContainsFunc(o.changes, func(c change) bool { return slices.Contains(got.steps, c.key()) }):
				return fmt.Sprintf("the same value also sets %s of %s", origin.PathOf(got.steps), other.Ref("").Name)
			}
		}
	}
	return ""
}

func (c change) key() string { return c.steps[len(c.steps)-1] }

func (c change) parentIn(o Object) *origin.Value { return o.root.Get(c.steps[:len(c.steps)-1]...) }

// sourceOfCopy finds what a new mapping has taken over from one beside it, as a startup probe does a liveness probe's check.
func (o Object) sourceOfCopy(c change) []string {
	parent := c.parentIn(o)
	for _, key := range c.new.Keys() {
		// A liveness probe sorts before a readiness probe with the same check.
		for _, sibling := range parent.Keys() {
			if c.old == nil && c.new.Get(key).Map() != nil && same(c.new.Get(key), parent.Get(sibling, key)) {
				return []string{sibling, key}
			}
		}
	}
	return nil
}

func (o Object) stillCopies(c change, source []string) bool {
	return c.key() == source[1] || c.new.Get(source[1]) == nil || same(c.new.Get(source[1]), c.parentIn(o).Get(source...))
}

// spillsInto reports whether another change is this one's value, in some other field.
func (c change) spillsInto(other change) bool {
	from := c.old.String()
	to := c.new.String()
	before := other.old.String()
	after := other.new.String()
	// Swapping both for one mark makes the two equal only if nothing else differs, as a checksum or a random text would.
	swap := strings.NewReplacer(from, "\x00", to, "\x00")
	if len(to) > len(from) {
		swap = strings.NewReplacer(to, "\x00", from, "\x00")
	}
	return from != "" && to != "" && before != after && swap.Replace(before) == swap.Replace(after)
}
