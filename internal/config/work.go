package config

import (
	"strings"

	"github.com/rollcast/rollcast/internal/document"
)

// Work is what a Job or a workload does in a release, beyond what its spec shows.
type Work struct {
	Runtime Runtime
	// Needs name what it waits for, each as NAME or KIND/NAME.
	Needs []document.Field[string]
}

// Runtime is how long a Job's pod runs. With Fails, it ends at once, and in an error.
type Runtime struct {
	Time
	Fails bool
}

const runtimeRemedy = "write a duration such as 45s, a range such as 40s-70s, never, or fails"

// ParseRuntime reads a time, or the word fails.
func ParseRuntime(text string, at document.Place) (Runtime, error) {
	if strings.EqualFold(strings.TrimSpace(text), "fails") {
		return Runtime{Time: Time{Place: at}, Fails: true}, nil
	}
	time, err := ParseTime(text, at)
	return Runtime{Time: time}, err
}

// ParseNeeds reads names that commas or spaces divide.
func ParseNeeds(text string, at document.Place) (needs []document.Field[string]) {
	if document.HasPlaceholder(text) {
		return nil
	}
	for _, name := range splitNames(text) {
		needs = append(needs, document.Field[string]{Value: name, Place: at})
	}
	return needs
}

func splitNames(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// Or fills in from a fallback what w does not say.
func (w Work) Or(fallback Work) Work {
	if !w.Runtime.Written {
		w.Runtime = fallback.Runtime
	}
	if w.Needs == nil {
		w.Needs = fallback.Needs
	}
	return w
}
