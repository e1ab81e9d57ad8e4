package admission

import (
	"strings"
	"sync"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// featuresOf maps a type of the schema to those of its fields that depend on the release.
var featuresOf = sync.OnceValue(func() map[string]map[string]*manifest.Feature {
	features := map[string]map[string]*manifest.Feature{}
	for _, feature := range manifest.Features {
		for _, field := range feature.Fields {
			typ, key, _ := strings.Cut(field, ".")
			if features[typ] == nil {
				features[typ] = map[string]*manifest.Feature{}
			}
			features[typ][key] = feature
		}
	}
	return features
})

// feature reports a field that the release does not take. It returns the field's feature, or nil if every release takes it.
func (s *schemaCheck) feature(c document.Cursor, feature *manifest.Feature) *manifest.Feature {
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
		s.feature(child, featuresOf()[s.object.Kind+"Status"][key])
	}
}
