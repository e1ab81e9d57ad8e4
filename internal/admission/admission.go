// Package admission holds what the API server rejects or drops: apiVersions that a release does not serve, values of
// the wrong type, unknown keys, and the validation of the fields that forecasts read. Its Load is how manifests are read.
// An Update says what it refuses to change in an object that exists.
//
// What must stay true:
//   - It only changes an object's Problems, never a value. A rejected object is still forecast.
//   - A field has one rejection, the first, so the checks go from causes to consequences.
//   - A placeholder is an unknown value and never a mistake.
//   - schema.txt is generated from k8s.io/api, which is too large to link.
package admission

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Load reads every input and validates each object. What cannot be read is listed in the Set and hides nothing else.
func Load(inputs []document.Input, options manifest.Options) *manifest.Set {
	return manifest.Read(inputs, options, server{version: options.Version})
}

// LoadForNodes is Load for the release that the input's Nodes run, which it returns. If none says, that is the options'.
func LoadForNodes(inputs []document.Input, options manifest.Options) (*manifest.Set, manifest.Version) {
	set := Load(inputs, options)
	version, found := set.NodeVersion()
	if set.Snapshot != nil { // the server's own release is known, and the Nodes may be behind it
		if server, err := manifest.ParseVersion(set.Snapshot.Version); err == nil {
			version = server
			found = true
		}
	}
	if !found {
		return set, options.Version
	}
	if set.MoveTo(version) {
		return set, version
	}
	options.Version = version
	return Load(inputs, options), version
}

// server validates as the API server of one release does.
type server struct{ version manifest.Version }

func (s server) Source(o *manifest.Object, at document.Cursor, api manifest.API) {
	s.checkAPIVersion(o, api)
	// What a cluster stored is valid there, and the cluster may be newer than our table.
	if _, inSchema := schema()[o.Kind]; !inSchema || o.UID != "" || o.IsDescribed() {
		return
	}
	check := schemaChecks.Get().(*schemaCheck)
	defer schemaChecks.Put(check)
	*check = schemaCheck{object: o, version: s.version, strict: api.Strict && o.APIVersion.Value == api.Current, enclosing: check.enclosing[:0]}
	check.value(at, o.Kind)
	check.statusFeatures(at)
}

func (s server) Object(typed manifest.Typed) {
	switch o := typed.(type) {
	case *manifest.Workload:
		if o.UID == "" && !o.IsDescribed() {
			validWorkload(o, s.version)
		}
	case *manifest.Budget:
		validBudget(o)
	case *manifest.Autoscaler:
		validAutoscaler(o, s.version)
	}
	excusePlaceholders(typed.Meta())
}

func (server) HasField(typ, key string) bool { return HasField(typ, key) }

// HasField reports whether a type of the API has a field.
func HasField(typ, key string) bool { return schema()[typ][key] != "" }

// ValidateWorkload is for a workload whose fields have been changed since it was loaded. It adds to its Problems.
func ValidateWorkload(w *manifest.Workload, version manifest.Version) {
	validWorkload(w, version)
	excusePlaceholders(&w.Object)
}

func (s server) checkAPIVersion(o *manifest.Object, api manifest.API) {
	written := o.APIVersion
	removedIn, existed := api.Older[written.Value]
	switch {
	case api.AnyVersion || written.Value == api.Current:
	case !existed:
		o.Reject(written.Place, "write "+api.Current, "there is no %s in apiVersion %s", o.Kind, written.Value)
	case s.version.Minor >= removedIn && o.UID == "":
		o.Reject(written.Place, "write "+api.Current, "%s %s was removed in Kubernetes 1.%d", written.Value, o.Kind, removedIn)
	}
}

// excusePlaceholders drops the problems that filling in a placeholder, or what is unshown, could end.
func excusePlaceholders(o *manifest.Object) {
	unknown := func(at document.Place) bool {
		comparesLabels := strings.HasSuffix(at.Path, "labels") || strings.HasSuffix(at.Path, "selector") || strings.Contains(at.Path, "matchExpressions")
		return o.IsPlaceholder(at.Path) || o.IsUnshown(at.Path) || comparesLabels && o.HoldsPlaceholder(at.Path)
	}
	o.Problems = slices.DeleteFunc(o.Problems, func(p manifest.Problem) bool {
		if p.Verdict == manifest.Unknown {
			return document.HasPlaceholder(p.At.Path) // a misspelt key is wrong whatever its value
		}
		return p.Verdict == manifest.Rejected && (unknown(p.At) || slices.ContainsFunc(p.Related, unknown))
	})
}
