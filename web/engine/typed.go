package engine

import (
	"regexp"
	"slices"
	"strings"
)

// inFlagForm writes what was typed as the flags take it.
func (s Settings) inFlagForm() Settings {
	for _, time := range []*string{&s.Startup, &s.Shutdown, &s.Accepting, &s.NodeStartup, &s.Timeout, &s.Runtime} {
		*time = asTime(*time)
	}
	for _, count := range []*string{&s.MaxSurge, &s.MaxUnavailable, &s.NodeSurge} {
		*count = asCount(*count)
	}
	s.Rate = strings.TrimSpace(strings.TrimSuffix(s.Rate, "/s"))
	s.Events = slices.Clone(s.Events)
	for i := range s.Events {
		s.Events[i].At = asTime(s.Events[i].At)
	}
	return s
}

var (
	typedTime   = regexp.MustCompile(`(?i)^\s*([\d.]+)\s*(?:(ms|s|m|h)|(s)ec(?:ond)?s?|(m)in(?:ute)?s?|(h)ours?)?(?:\s+|$|-|–)`)
	spacedCount = regexp.MustCompile(`\s*([%,])\s*`)
)

// asTime takes "45", "45 s", "1 min 30 s" and "1-2 minutes". Anything else is left for the library to judge.
func asTime(typed string) string {
	var out string
	rest := strings.NewReplacer(" to ", "-", " - ", "-").Replace(typed)
	for rest != "" {
		match := typedTime.FindStringSubmatch(rest)
		if match == nil {
			return typed
		}
		rest = rest[len(match[0]):]
		unit := strings.ToLower(strings.Join(match[2:], ""))
		startsRange := strings.HasSuffix(match[0], "-") || strings.HasSuffix(match[0], "–")
		switch {
		case unit != "":
		case startsRange:
			unit = strings.TrimLeft(asTime(rest), "0123456789.")
		case rest == "":
			unit = "s"
		default: // two bare numbers, as in "1 30"
			return typed
		}
		out += match[1] + unit
		if startsRange {
			out += "-"
		}
	}
	return out
}

func asCount(typed string) string { return spacedCount.ReplaceAllString(typed, "$1") }
