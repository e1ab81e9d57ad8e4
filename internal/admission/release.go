package admission

import (
	"strings"
	"sync"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// typedKey is a field of a type in the schema.
type typedKey struct{ typ, key string }

var featureOf = sync.OnceValue(func() map[typedKey]*manifest.Feature {
	features := map[typedKey]*manifest.Feature{}
	for _, feature := range manifest.Features {
		for _, field := range feature.Fields {
			typ, key, _ := strings.Cut(field, ".")
			features[typedKey{typ: typ, key: key}] = feature
		}
	}
	return features
})

// feature reports a field that the release does not take. It returns the field's feature, or nil if every release takes it.
func (s *schemaCheck) feature(c document.Cursor, typ, key string) *manifest.Feature {
	feature := featureOf()[typedKey{typ: typ, key: key}]
	if feature == nil || !c.Written() || feature.Only != nil && !feature.Only(c) {
		return nil
	}
	if !s.version.Has(feature) && len(s.object.Problems) < manifest.MostProblems {
		s.object.Lacks(feature, s.version, c)
	}
	return feature
}

// statusFeatures looks into a status, whose types the schema leaves out.
func (s *schemaCheck) statusFeatures(object document.Cursor) {
	for key, child := range object.Get("status").Entries() {
		s.feature(child, s.object.Kind+"Status", key)
	}
}
