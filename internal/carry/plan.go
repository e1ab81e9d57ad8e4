package carry

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/origin"
)

// Plans lists the ways to make all the changes, the nearest to where each value was written first.
// A way in the file of a given name comes before those. There is none if any change has no place to go.
func (o Object) Plans(preferred string) (plans [][]Edit) {
	const mostPlans = 3
	ways := make([][]Edit, len(o.changes))
	most := 0
	for i, c := range o.changes {
		ways[i] = o.waysTo(c)
		if len(ways[i]) == 0 {
			return nil
		}
		rank := func(way Edit) int { return slices.Index([]bool{way.Text.Name == preferred, true}, true) }
		slices.SortStableFunc(ways[i], func(a, b Edit) int { return rank(a) - rank(b) })
		most = max(most, len(ways[i]))
	}
	for n := range min(most, mostPlans) {
		var plan []Edit
		for _, way := range ways {
			plan = append(plan, way[min(n, len(way)-1)])
		}
		plans = append(plans, plan)
	}
	return plans
}

func (o Object) waysTo(c change) []Edit {
	key := c.key()
	parent := c.parentIn(o)
	switch {
	case c.renameTo != "":
		return renaming(c.old, key, c.renameTo)
	case c.old != nil:
		return slices.Concat(replacing(c.old, key, c.new), overriding(c.old.At, nil, c.new))
	}
	// A chart that has a value for the field gets that, since a second copy in its template could clash with it.
	if values, at := valuesOf(cmp.Or(parent.Get("name"), parent).Key); values != nil {
		var ways []Edit
		for _, path := range values.Unset(at, key) {
			ways = append(ways, writing(values.Own, slices.Concat(values.Under, path), c.new)...)
		}
		if len(values.Unset(at, key)) > 0 {
			return ways
		}
	}
	ways := adding(parent, key, c.new)
	if len(parent.Map()) == 0 {
		return append(ways, overriding(parent.At, []string{key}, c.new)...)
	}
	for _, sibling := range parent.Keys() {
		if override := overridingBeside(parent.Get(sibling).Key, key, c.new); len(override) > 0 {
			return append(ways, override...)
		}
	}
	return ways
}

// valuesOf finds the chart that rendered a spot, and the spot in what it rendered.
func valuesOf(at origin.Spot) (*origin.Values, origin.Spot) {
	for _, step := range at.Trail() {
		if step.Known() && step.Text.Values != nil {
			return step.Text.Values, step
		}
	}
	return nil, origin.Spot{}
}

// overriding sets a chart's default, or something below it, in the target's own values.
func overriding(at origin.Spot, below []string, value *origin.Value) []Edit {
	values, _ := valuesOf(at)
	if values == nil || values.PathOf(at.Source()) == nil {
		return nil
	}
	if value == nil { // a null removes a default
		value = &origin.Value{}
	}
	return writing(values.Own, slices.Concat(values.Under, values.PathOf(at.Source()), below), value)
}

func overridingBeside(sibling origin.Spot, key string, value *origin.Value) []Edit {
	values, _ := valuesOf(sibling)
	if values == nil || values.PathOf(sibling.Source()) == nil {
		return nil
	}
	path := values.PathOf(sibling.Source())
	return writing(values.Own, slices.Concat(values.Under, path[:len(path)-1], []string{key}), value)
}

// writing sets a path below a mapping, of which any part may be there already. It cannot reach into a list.
func writing(mapping *origin.Value, steps []string, value *origin.Value) []Edit {
	if mapping.Map() == nil || slices.ContainsFunc(steps, func(step string) bool { _, isIndex := origin.IndexOf(step); return isIndex }) {
		return nil
	}
	switch old := mapping.Get(steps[0]); {
	case old == nil:
		return adding(mapping, steps[0], old.With(steps[1:], value))
	case len(steps) > 1 && len(old.Map()) > 0:
		return writing(old, steps[1:], value)
	default:
		return replacing(old, steps[0], (*origin.Value)(nil).With(steps[1:], value))
	}
}
