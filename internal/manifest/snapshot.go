package manifest

import (
	"bytes"
	"time"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/result"
)

// What `rollcast snapshot` writes starts with a document of the first kind, and ends with one of the second.
const (
	SnapshotAPI  = "rollcast/v1"
	SnapshotKind = "Snapshot"
	SnapshotEnd  = "EndOfSnapshot"
)

// Snapshot is what was known of a cluster beside its objects.
type Snapshot struct {
	// Version is the server's, as it writes it.
	Version string
	TakenAt time.Time
	// Namespace is the one that was read, or empty for all.
	Namespace string
	Omitted   []result.Omission
}

func decodeSnapshot(c document.Cursor) *Snapshot {
	s := &Snapshot{Version: c.Get("kubeVersion").Text(), TakenAt: c.Get("takenAt").Time(), Namespace: c.Get("namespace").Text()}
	for o := range c.Get("omitted").Items() {
		s.Omitted = append(s.Omitted, result.Omission{
			Kind: o.Get("kind").Text(), Cause: o.Get("cause").Text(), Namespace: o.Get("namespace").Text(), Outside: o.Get("outside").Texts(),
		})
	}
	return s
}

// SnapshotBanner is the first line of one.
const SnapshotBanner = "# A cluster as `rollcast snapshot` writes it: only what forecasts need. It cannot be applied.\n"

// cutSnapshot reports a file that starts a snapshot and does not end it, or returns nil.
func cutSnapshot(file *document.File, read []contents) *document.Unread {
	starts := bytes.HasPrefix(file.Text(), []byte(SnapshotBanner))
	for _, doc := range read {
		if doc.endsSnapshot {
			return nil
		}
		for _, object := range doc.objects {
			_, isHeader := object.(*Snapshot)
			starts = starts || isHeader
		}
	}
	if !starts {
		return nil
	}
	return &document.Unread{
		File: file.Name, Line: document.LineAt(file.Text(), len(file.Text())-1),
		Reason: "the snapshot is cut off here, so objects are missing: a whole one ends with kind: " + SnapshotEnd,
		Remedy: "copy or make it again",
	}
}
