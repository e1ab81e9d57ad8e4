package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// eventsOf leaves out those about an earlier object of the same name, as a StatefulSet's pods have.
func (j *Judge) eventsOf(o *manifest.Object) []*manifest.Event {
	return slices.DeleteFunc(slices.Clone(j.events[o.Ref()]), func(e *manifest.Event) bool {
		if e.UID != "" && o.UID != "" {
			return e.UID != o.UID
		}
		return e.Last.Before(o.Created)
	})
}

// lastEvent finds an object's latest event with one of some reasons, or returns nil. An empty container means any.
func (j *Judge) lastEvent(o *manifest.Object, container string, reasons ...string) *manifest.Event {
	return latest(j.eventsOf(o), func(e *manifest.Event) bool {
		return slices.Contains(reasons, e.Reason) && (container == "" || e.Container == container)
	})
}

func latest(events []*manifest.Event, wanted func(*manifest.Event) bool) (last *manifest.Event) {
	for _, e := range events {
		if wanted(e) && (last == nil || !e.Last.Before(last.Last)) {
			last = e
		}
	}
	return last
}

// cite adds an event to the evidence, unless it is nil.
func (j *Judge) cite(t *trouble, e *manifest.Event) *trouble {
	if e == nil {
		return t
	}
	when := words.Seconds(j.since(e.Last)) + " ago"
	if j.since(e.Last) == 0 {
		when = "just now"
	}
	if e.Count > 1 {
		when = fmt.Sprintf("%d times, last %s", e.Count, when)
	}
	return t.because("Event %s (%s): %s", e.Reason, when, clip(e.Message))
}

// clip keeps a message to a few lines. A failed exec probe's holds all that the command printed.
func clip(message string) string {
	const longest = 300
	text := []rune(strings.Join(strings.Fields(message), " "))
	if len(text) > longest {
		return string(text[:longest]) + " ..."
	}
	return string(text)
}
