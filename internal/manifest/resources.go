package manifest

import (
	"maps"
	"math"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
)

// Resources maps a resource's name to an amount, in thousandths of its unit.
type Resources map[string]int64

// Unit is one pod, core or byte as Resources count it.
const Unit = 1000

// largestAmount is about a petabyte, and leaves room to add amounts without overflow.
const largestAmount = math.MaxInt64 / 8

// Add adds other, a number of times.
func (r Resources) Add(other Resources, times int) {
	for name, amount := range other {
		if sum := float64(r[name]) + float64(amount)*float64(times); sum > largestAmount {
			r[name] = largestAmount
		} else {
			r[name] += amount * int64(times)
		}
	}
}

func (r Resources) raiseTo(other Resources) {
	for name, amount := range other {
		r[name] = max(r[name], amount)
	}
}

// FormatAmount writes an amount as a manifest would.
func FormatAmount(name string, amount int64) string {
	if strings.Contains(name, "memory") || strings.Contains(name, "storage") {
		return resource.NewQuantity(amount/Unit, resource.BinarySI).String()
	}
	if amount%Unit == 0 {
		return strconv.FormatInt(amount/Unit, 10)
	}
	return resource.NewMilliQuantity(amount, resource.DecimalSI).String()
}

// hugeExponent would make the parser build a number with that many digits.
var hugeExponent = lazy.Regexp(`[eE][-+]?\d{3}`)

// DecodeQuantity reads an amount such as 500m or 1Gi, in thousandths, and reports whether it is one.
func DecodeQuantity(c document.Cursor) (int64, bool) {
	const longest = 64
	text := strings.TrimSpace(c.Text())
	if number, ok := document.ParseNumber(text); ok && c.Type() == document.NumberType {
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	if len(text) > longest || strings.ContainsAny(text, "eE") && hugeExponent().MatchString(text) {
		return 0, false
	}
	quantity, err := resource.ParseQuantity(text)
	switch {
	case err != nil:
		return 0, false
	case quantity.AsApproximateFloat64() > largestAmount/Unit:
		return largestAmount, true
	default:
		return max(quantity.MilliValue(), 0), true
	}
}

func decodeResources(c document.Cursor) Resources {
	var amounts Resources
	for name, value := range c.Entries() {
		if amount, ok := DecodeQuantity(value); ok {
			if amounts == nil {
				amounts = Resources{}
			}
			amounts[name] = amount
		}
	}
	return amounts
}

// ResourcesWith are the pod's totals once each container has some defaults for what it omits.
func (t *Template) ResourcesWith(defaultRequests, defaultLimits Resources) (requests, limits Resources) {
	requests = t.total(t.PodRequests, func(c *Container) Resources { return c.Requests.Or(defaultRequests) })
	limits = t.total(t.PodLimits, func(c *Container) Resources { return c.Limits.Or(defaultLimits) })
	return requests, limits
}

// total is what a pod holds: its containers and sidecars together, or its hungriest init step.
func (t *Template) total(ofPod Resources, of func(*Container) Resources) Resources {
	running := Resources{}
	var duringInit Resources
	for _, container := range t.Containers {
		if container.Role != Init {
			running.Add(of(container), 1)
			continue
		}
		step := maps.Clone(running)
		step.Add(of(container), 1)
		step.raiseTo(duringInit)
		duringInit = step
	}
	running.raiseTo(duringInit)
	running.raiseTo(ofPod)
	running.Add(t.overhead, 1)
	return running
}

// decodeRequirements fills in a request that is left out from its limit, as the API server does for a Pod.
func decodeRequirements(resources document.Cursor) (requests, limits Resources) {
	limits = decodeResources(resources.Get("limits"))
	return decodeResources(resources.Get("requests")).Or(limits), limits
}
