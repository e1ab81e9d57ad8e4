package manifest

import (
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

// podResources is what a pod holds: its containers and sidecars together, or its hungriest init step.
func podResources(spec document.Cursor, ofContainer func(resources document.Cursor) Resources) Resources {
	running := Resources{}
	duringInit := Resources{}
	for container := range spec.Get("initContainers").Items() {
		own := ofContainer(container.Get("resources"))
		if container.Get("restartPolicy").Text() == "Always" {
			running.Add(own, 1)
			continue
		}
		step := Resources{}
		step.Add(running, 1)
		step.Add(own, 1)
		duringInit.raiseTo(step)
	}
	for container := range spec.Get("containers").Items() {
		running.Add(ofContainer(container.Get("resources")), 1)
	}
	running.raiseTo(duringInit)
	running.raiseTo(ofContainer(spec.Get("resources")))
	running.Add(decodeResources(spec.Get("overhead")), 1)
	return running
}

// requestsOf fills in a request that is left out from its limit, as the API server does for a Pod.
func requestsOf(resources document.Cursor) Resources {
	requests := limitsOf(resources)
	if requests == nil {
		return decodeResources(resources.Get("requests"))
	}
	for name, amount := range decodeResources(resources.Get("requests")) {
		requests[name] = amount
	}
	return requests
}

func limitsOf(resources document.Cursor) Resources { return decodeResources(resources.Get("limits")) }
