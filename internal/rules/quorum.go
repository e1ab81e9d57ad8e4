package rules

import (
	"path"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// quorumImages run nothing but members that vote, when there are several.
var quorumImages = []string{
	"etcd", "zookeeper", "cp-zookeeper", "clickhouse-keeper", "cockroach", "consul", "mariadb-galera", "percona-xtradb-cluster", "redis-sentinel",
}

// quorumSign is the field that shows a StatefulSet to need a majority of its pods, or nil.
// With under 3 there is no pod to spare, so no budget could keep one.
func quorumSign(w *cluster.Workload) *document.Field[string] {
	if !w.Descriptor().Ordinals || w.Count.Value < 3 || w.App.Main == nil {
		return nil
	}
	if main := w.App.Main; slices.Contains(quorumImages, path.Base(main.Repository())) {
		return &main.Image
	}
	for _, c := range w.Template.Containers {
		voting := c.Shows(manifest.Votes)
		if c.Role == manifest.Regular && voting != nil && c.Shows(manifest.KafkaBroker) == nil {
			return voting
		}
	}
	return nil
}
