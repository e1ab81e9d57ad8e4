package rules

import (
	"path"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/manifest"
)

// quorumImages run nothing but members that vote, when there are several.
var quorumImages = []string{
	"etcd", "zookeeper", "cp-zookeeper", "clickhouse-keeper", "cockroach", "consul", "mariadb-galera", "percona-xtradb-cluster", "redis-sentinel",
}

// quorumSetting matches a flag or variable that only a voting member has.
var quorumSetting = lazy.Regexp(`(?i)initial[-_]cluster\b|bootstrap[-_]expect|quorum[._]voters|zoo_servers|` +
	`--replset|mongodb_replica_set_name=|wsrep[-_]cluster|\braft[-_](?:addr|port|peers|node)|_raft_node_id=`)

// kafkaBroker names the voters too, and is not one of them.
var kafkaBroker = lazy.Regexp(`(?i)process[._]roles=broker$`)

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
		voting := slices.IndexFunc(c.Settings, func(s document.Field[string]) bool { return quorumSetting().MatchString(s.Value) })
		isBroker := slices.ContainsFunc(c.Settings, func(s document.Field[string]) bool { return kafkaBroker().MatchString(s.Value) })
		if c.Role == manifest.Regular && voting >= 0 && !isBroker {
			return &c.Settings[voting]
		}
	}
	return nil
}
