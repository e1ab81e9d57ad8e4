package manifest

import (
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// newestOf is the latest moment at which an object shows that its cluster was still there.
func newestOf(c document.Cursor) time.Time {
	meta := c.Get("metadata")
	newest := later(newestIn(meta.Node), newestIn(c.Get("status").Node))
	if meta.Get("deletionTimestamp").Written() {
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
			newest = later(newest, document.Detached(child).Time())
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
