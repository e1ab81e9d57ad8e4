package manifest

import "github.com/rollcast/rollcast/internal/document"

// PriorityClass is a PriorityClass.
type PriorityClass struct {
	Object
	Value         int
	GlobalDefault bool
	NeverPreempts bool
}

func (d decoder) priorityClass(c document.Cursor) Typed {
	return &PriorityClass{
		Object:        d.clusterScoped(),
		Value:         c.Get("value").IntOr(0).Value,
		GlobalDefault: c.Get("globalDefault").Flag().Value,
		NeverPreempts: neverPreempts(c),
	}
}

func neverPreempts(c document.Cursor) bool { return c.Get("preemptionPolicy").Text() == "Never" }
