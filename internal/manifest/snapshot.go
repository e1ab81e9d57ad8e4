package manifest

import (
	"time"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/result"
)

// The first document of what `rollcast snapshot` writes is of this kind.
const (
	SnapshotAPI  = "rollcast/v1"
	SnapshotKind = "Snapshot"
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
