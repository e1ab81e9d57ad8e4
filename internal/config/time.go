package config

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/words"
)

// Time is how long an application takes, in seconds. It is not Written when nobody has said,
// and then counts as 0.
type Time struct {
	Min, Max float64
	document.Place
	// Bound is set when the time is only inferred from when Pods turned ready. Such a time never shows that a start fails.
	Bound *Bound
	// Guessed is set for a start time that rests on nothing but the age of a pod that is not ready yet.
	Guessed bool
	// Inferred is set for a time of never that follows from a command which does not act on SIGTERM.
	Inferred bool
}

// Never is the time of something that does not happen.
func Never(at document.Place) Time { return Time{Min: math.Inf(1), Max: math.Inf(1), Place: at} }

// IsNever reports whether it does not happen.
func (t Time) IsNever() bool { return math.IsInf(t.Min, 1) }

// Middle is the typical time.
func (t Time) Middle() float64 {
	if t.Bound != nil {
		return t.Bound.middle
	}
	return (t.Min + t.Max) / 2
}

// Declared reports whether someone has said what the time is.
func (t Time) Declared() bool { return t.Written && t.Bound == nil && !t.Inferred }

// Or is t if it is known, and else the fallback.
func (t Time) Or(fallback Time) Time {
	if t.Written {
		return t
	}
	return fallback
}

func (t Time) String() string {
	if t.Bound != nil {
		return "up to " + words.Seconds(t.Max)
	}
	return words.Between(t.Min, t.Max)
}

// ParseTime reads 45s, a range such as 40s-70s, or never.
func ParseTime(text string, at document.Place) (Time, error) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "never") {
		return Never(at), nil
	}
	from, to, isRange := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
	if !isRange || from == "" {
		from = text
		to = text
	}
	low, err := ParseSeconds(from)
	if err != nil {
		return Time{}, err
	}
	high, err := ParseSeconds(to)
	if err != nil {
		return Time{}, err
	}
	if low > high {
		return Time{}, fmt.Errorf("the range %q runs backwards", text)
	}
	return Time{Min: low, Max: high, Place: at}, nil
}

// ParseSeconds reads one duration, such as 45s or 1m30s.
func ParseSeconds(text string) (float64, error) {
	text = strings.TrimSpace(text)
	duration, err := time.ParseDuration(text)
	switch {
	case err != nil && text != "" && strings.Trim(text, "0123456789.") == "":
		return 0, fmt.Errorf("the duration %q needs a unit, as in %ss", text, text)
	case err != nil:
		return 0, fmt.Errorf("%q is not a duration such as 45s or 1m30s", text)
	case duration < 0:
		return 0, fmt.Errorf("the duration %q is negative", text)
	}
	return duration.Seconds(), nil
}
