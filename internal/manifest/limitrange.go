package manifest

import (
	"maps"

	"github.com/rollcast/rollcast/internal/document"
)

// LimitRange is a LimitRange.
type LimitRange struct {
	Object
	Limits []ResourceBounds
}

// ResourceBounds are one entry of a LimitRange, for each container or for a whole pod.
type ResourceBounds struct {
	At     document.Place
	ForPod bool
	Min    Resources
	Max    Resources
	// MaxRatio caps a limit over its request, in thousandths.
	MaxRatio Resources
	// DefaultRequest and DefaultLimit fill what a container omits.
	DefaultRequest Resources
	DefaultLimit   Resources
}

func (d decoder) limitRange(c document.Cursor) Typed {
	r := &LimitRange{Object: *d.object}
	for item := range c.Get("spec", "limits").Items() {
		bounds := ResourceBounds{At: item.Place(), Min: decodeResources(item.Get("min")), Max: decodeResources(item.Get("max"))}
		bounds.MaxRatio = decodeResources(item.Get("maxLimitRequestRatio"))
		switch item.Get("type").Text() {
		case "Container":
			// The API server stores these fallbacks, in SetDefaults_LimitRangeItem.
			bounds.DefaultLimit = decodeResources(item.Get("default")).Or(bounds.Max)
			bounds.DefaultRequest = decodeResources(item.Get("defaultRequest")).Or(bounds.DefaultLimit).Or(bounds.Min)
		case "Pod":
			bounds.ForPod = true
		default:
			continue
		}
		r.Limits = append(r.Limits, bounds)
	}
	return r
}

// Or fills in the resources that are left out. Neither is changed.
func (r Resources) Or(fallback Resources) Resources {
	if len(fallback) == 0 {
		return r
	}
	filled := maps.Clone(fallback)
	maps.Copy(filled, r)
	return filled
}
