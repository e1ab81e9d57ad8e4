package manifest

import (
	"cmp"
	"strings"
	"time"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/result"
)

// Event is an Event of either API group.
type Event struct {
	About result.Object
	// UID tells a pod from an earlier one of the same name. Container is empty for an event about the whole object.
	UID, Container  string
	Reason, Message string
	Count           int
	Last            time.Time
}

func isEvent(apiVersion, kind string) bool {
	return kind == "Event" && (apiVersion == "v1" || apiGroup(apiVersion) == "events.k8s.io")
}

func decodeEvent(c document.Cursor) *Event {
	about := c.Get("involvedObject")
	message := c.Get("message")
	if !about.Written() {
		about = c.Get("regarding")
		message = c.Get("note")
	}
	_, container, _ := strings.Cut(about.Get("fieldPath").Text(), "{")
	return &Event{
		About: result.Object{Kind: about.Get("kind").Text(), Namespace: about.Get("namespace").Text(), Name: about.Get("name").Text()},
		UID:   about.Get("uid").Text(), Container: strings.TrimSuffix(container, "}"),
		Reason: c.Get("reason").Text(), Message: message.Text(),
		Count: cmp.Or(c.Get("series", "count").IntOr(0).Value, c.Get("count").IntOr(0).Value, c.Get("deprecatedCount").IntOr(0).Value, 1),
		Last:  newestIn(c.Node),
	}
}
