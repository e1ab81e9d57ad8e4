package manifest

import (
	"cmp"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/result"
)

// Event is an Event of either API group.
type Event struct {
	About result.Object
	// UID tells a pod from an earlier one of the same name. Container is empty for an event about the whole object.
	UID, Container  string
	Reason, Message string
	Warning         bool
	Count           int
	Last            time.Time
	At              Place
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
		Reason: c.get("reason").text(), Message: message.text(), Warning: c.get("type").text() == "Warning",
		Count: cmp.Or(c.get("series", "count").intOr(0).Value, c.get("count").intOr(0).Value, c.get("deprecatedCount").intOr(0).Value, 1),
		Last:  newestIn(c.node), At: message.place(),
	}
}

// newestOf is the latest moment at which an object shows that its cluster was still there.
func newestOf(c cursor) time.Time {
	meta := c.get("metadata")
	newest := later(newestIn(meta.node), newestIn(c.get("status").node))
	if meta.get("deletionTimestamp").written() {
		return later(newest, deletedAt(meta))
	}
	return newest
}

// newestIn looks only at the keys that record the past.
func newestIn(node *yaml.Node) (newest time.Time) {
	if node == nil {
		return newest
	}
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode || i%2 == 0 || child.Kind != yaml.ScalarNode {
			newest = later(newest, newestIn(child))
			continue
		}
		switch node.Content[i-1].Value {
		case "creationTimestamp", "time", "lastTransitionTime", "lastUpdateTime", "lastHeartbeatTime", "startedAt", "finishedAt",
			"lastScaleTime", "lastScheduleTime", "eventTime", "lastTimestamp", "deprecatedLastTimestamp", "lastObservedTime":
			newest = later(newest, cursor{node: child}.time())
		}
	}
	return newest
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
