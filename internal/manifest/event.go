package manifest

import (
	"cmp"
	"strings"
	"time"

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

func decodeEvent(c cursor) *Event {
	about, message := c.get("involvedObject"), c.get("message")
	if !about.written() {
		about, message = c.get("regarding"), c.get("note")
	}
	_, container, _ := strings.Cut(about.get("fieldPath").text(), "{")
	return &Event{
		About: result.Object{Kind: about.get("kind").text(), Namespace: about.get("namespace").text(), Name: about.get("name").text()},
		UID:   about.get("uid").text(), Container: strings.TrimSuffix(container, "}"),
		Reason: c.get("reason").text(), Message: message.text(),
		Count: cmp.Or(c.get("series", "count").intOr(0).Value, c.get("count").intOr(0).Value, c.get("deprecatedCount").intOr(0).Value, 1),
		Last:  newestIn(c.node),
	}
}
