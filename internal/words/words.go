// Package words writes numbers, times and suggestions the same way in every message.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Rendered ends the name of an input that a program made from the named file.
const Rendered = " (rendered)"

// Live ends the name of an input that was read from a cluster.
const Live = " (live)"

// The commands that dump what a drain or an upgrade needs, and what status needs.
const (
	ClusterDump = "kubectl get nodes,ns,deploy,rs,sts,ds,jobs,pods,pdb,hpa,svc,pvc,pv,quota,limits,pc,controllerrevisions,validatingwebhookconfigurations,mutatingwebhookconfigurations -A -o yaml"
	StatusDump  = "kubectl get deploy,rs,sts,ds,pods,events,pdb,quota,nodes -o yaml"
)

// Seconds writes a time as 4.5s, 45s, 2m19s or 1h5m, with less precision as it grows.
func Seconds(seconds float64) string {
	const minute, hour, day = 60, 3600, 86400
	whole := math.Round(seconds)
	switch {
	case math.IsInf(seconds, 1):
		return "never"
	case seconds < 10:
		return Tenths(seconds)
	case whole < 100 && whole != minute:
		return digits(whole) + "s"
	case whole < hour:
		return twoUnits(whole, minute, "m", "s")
	case whole < 2*day:
		return twoUnits(math.Round(seconds/minute), hour/minute, "h", "m")
	default:
		return twoUnits(math.Round(seconds/hour), day/hour, "d", "h")
	}
}

// digits writes a whole number. Asking for a precision of 0 would take the slow way through strconv.
func digits(whole float64) string { return strconv.FormatFloat(whole, 'f', -1, 64) }

func twoUnits(count, perLarge float64, large, small string) string {
	text := digits(math.Floor(count/perLarge)) + large
	if rest := math.Mod(count, perLarge); rest > 0 {
		text += digits(rest) + small
	}
	return text
}

// Tenths is Seconds with tenths up to 100s, where the order of close events matters.
func Tenths(seconds float64) string {
	if seconds < 99.95 {
		return Exact(math.Round(seconds*10) / 10)
	}
	return Seconds(seconds)
}

// Exact writes seconds for a sum, where the reader checks the arithmetic: 29.5s, 600s.
func Exact(seconds float64) string {
	if math.IsInf(seconds, 1) {
		return "never"
	}
	return strconv.FormatFloat(math.Round(seconds*100)/100, 'f', -1, 64) + "s"
}

// Between writes a range of times, or one time if its ends read the same.
func Between(from, to float64) string {
	low := Seconds(from)
	high := Seconds(to)
	if low == high {
		return low
	}
	return low + " to " + high
}

// Count writes "1 pod" or "3 pods".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Plural picks the form that agrees with n.
func Plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// List writes "a, b and c", and counts the items beyond the first few.
func List(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Nearest finds the first of the closest candidates, and reports whether a typing slip could explain it.
func Nearest(typed string, candidates []string) (nearest string, likely bool) {
	const longest = 256
	typed = strings.ToLower(typed[:min(len(typed), longest)])
	best := math.MaxInt
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(typed, lower)
		if len(typed) >= 5 && strings.HasPrefix(lower, typed) {
			distance = min(distance, 2) // "period" for "periodSeconds"
		}
		if distance < best {
			nearest = candidate
			best = distance
		}
	}
	return nearest, best <= min(3, (len(typed)+2)/3)
}

// Suggest is "did you mean X?" for a likely slip, and otherwise lists the choices.
func Suggest(typed string, choices []string) string {
	const mostListed = 20
	if nearest, likely := Nearest(typed, choices); likely {
		return "did you mean " + nearest + "?"
	}
	return "the choices are " + List(choices, mostListed)
}

// LowerFirst lets a sentence go on from another. It leaves a name such as ResourceQuota as it is.
func LowerFirst(sentence string) string {
	first, _, _ := strings.Cut(sentence, " ")
	if first == "" || strings.ToLower(first[1:]) != first[1:] {
		return sentence
	}
	return strings.ToLower(sentence[:1]) + sentence[1:]
}

// Loss writes lost seconds, of which even a hundredth is many requests.
func Loss(seconds float64) string {
	if seconds < 0.095 {
		return Exact(seconds)
	}
	return Seconds(seconds)
}

// Roughly keeps two digits of a count.
func Roughly(count float64) string {
	step := math.Pow(10, max(math.Floor(math.Log10(max(count, 1)))-1, 0))
	return strconv.FormatFloat(math.Round(count/step)*step, 'f', 0, 64)
}
