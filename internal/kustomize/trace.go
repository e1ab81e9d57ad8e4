package kustomize

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/origin"
)

// tracer finds the origins of one build's output, by setting it beside the replay's objects.
type tracer struct{ objects func() []object }

func (t tracer) trace(at origin.Spot) origin.Spot {
	built, found := at.Find()
	own := t.replayOf(object{root: built})
	if own == nil || found.Value == nil {
		return origin.Spot{}
	}
	if from := found.In(follow(built, own, found.Steps), at); from.Text != nil {
		return from
	}
	return origin.Spot{Text: own.Get("metadata", "name").Holding(nil).Key.Source().Text}
}

// replayOf is nil unless exactly one object fits.
func (t tracer) replayOf(built object) *origin.Value {
	fitting := slices.DeleteFunc(slices.Clone(t.objects()), func(o object) bool {
		const hashLength = len("-0123456789")
		isHashed := o.isGenerated && strings.HasPrefix(built.name(), o.name()+"-") && len(built.name()) == len(o.name())+hashLength
		return o.kind() != built.kind() || o.name() != built.name() && !isHashed
	})
	if len(fitting) > 1 {
		fitting = slices.DeleteFunc(fitting, func(o object) bool { return o.namespace() != built.namespace() })
	}
	if len(fitting) != 1 {
		return nil
	}
	return fitting[0].root
}

// follow takes the same steps in both trees. A patch can reorder a list, so its items go by their merge key.
func follow(built, own *origin.Value, steps []string) *origin.Value {
	field := ""
	for _, step := range steps {
		item := built.Get(step)
		i := counterpart(own.List(), field, item)
		switch {
		case built.List() == nil:
			own = own.Get(step)
		case i >= 0:
			own = own.List()[i]
		case len(built.List()) == len(own.List()):
			own = own.Get(step)
		default:
			return nil
		}
		built = item
		field = step
	}
	return own
}
