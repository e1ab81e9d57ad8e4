package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/result"
)

// Version is a Kubernetes 1.x release.
type Version struct {
	Minor, Patch int
	// HasPatch tells 1.35.0 from 1.35.
	HasPatch bool
}

// The minor releases that are modelled.
const (
	OldestMinor = 29
	NewestMinor = 37
)

// DefaultVersion is the release that the model was measured on.
var DefaultVersion = Version{Minor: 34}

var versionPattern = lazy.Regexp(`^v?1\.(\d{1,3})(?:\.(\d{1,3}))?(?:[-+].*)?$`)

// ParseVersion reads 1.34, v1.35.4 or a server's own v1.33.2-eks-4096722.
func ParseVersion(text string) (Version, error) {
	match := versionPattern().FindStringSubmatch(text)
	if match == nil {
		return Version{}, fmt.Errorf("%q is not a Kubernetes version; write it like 1.34 or 1.35.4", text)
	}
	minor, _ := strconv.Atoi(match[1])
	patch, _ := strconv.Atoi(match[2]) // 0 when left out
	return Version{Minor: minor, Patch: patch, HasPatch: match[2] != ""}, nil
}

func (v Version) String() string {
	if !v.HasPatch {
		return fmt.Sprintf("1.%d", v.Minor)
	}
	return fmt.Sprintf("1.%d.%d", v.Minor, v.Patch)
}

// Nearest is the release itself if it is modelled, and otherwise the nearest that is.
func (v Version) Nearest() Version {
	minor := min(max(v.Minor, OldestMinor), NewestMinor)
	if minor == v.Minor {
		return v
	}
	return Version{Minor: minor}
}

// LeavesGateOpen reports whether a workload's forecast depends on the patch number, and that is not given.
func (v Version) LeavesGateOpen(w *Workload) bool {
	return !v.HasPatch && v.Minor == statefulSetMaxUnavailable.Briefly.Minor && w.RolledBy(StatefulSetController) && !w.UnavailableGate
}

// NodeVersion is the release of the newest kubelet, as no control plane is older than that. It is false if no Node says.
func (s *Set) NodeVersion() (newest Version, found bool) {
	withManifests := map[result.Target]bool{}
	for _, w := range s.Workloads {
		if w.UID == "" {
			withManifests[w.At.File.Target] = true
		}
	}
	for _, node := range s.Nodes {
		// A dump that lies somewhere in a repository says nothing of where the other folders are deployed.
		file := node.At.File
		isStray := file.Found && (len(withManifests) > 1 || len(withManifests) == 1 && !withManifests[file.Target])
		v, err := ParseVersion(node.KubeletVersion.Value)
		if err == nil && !isStray && cmp.Or(v.Minor-newest.Minor, v.Patch-newest.Patch) > 0 {
			newest = v
			found = true
		}
	}
	return newest, found
}

// MoveTo makes a set what it would be if it had been read for another release, which saves reading a dump twice.
// It is false if the set has objects that no cluster has stored: those must be admitted again.
func (s *Set) MoveTo(v Version) bool {
	if slices.ContainsFunc(s.Modelled(), func(o *Object) bool { return o.UID == "" }) {
		return false
	}
	for _, w := range s.Workloads {
		if w.RolledBy(StatefulSetController) {
			w.UnavailableGate = w.MaxUnavailable.Written || v.Has(statefulSetMaxUnavailable)
		}
	}
	return true
}

// APIVersions lists the group/version/kind of each built-in kind that is modelled, and the group/versions of them that the release has removed.
func (v Version) APIVersions() (served, removed []string) {
	for name, k := range kinds {
		if !k.AnyVersion {
			served = append(served, k.Current+"/"+name)
		}
		for old, removedIn := range k.Older {
			if v.Minor < removedIn {
				served = append(served, old+"/"+name)
			} else {
				removed = append(removed, old)
			}
		}
	}
	slices.Sort(served)
	slices.Sort(removed)
	stillServed := func(old string) bool {
		return slices.ContainsFunc(served, func(s string) bool { return strings.HasPrefix(s, old+"/") })
	}
	return served, slices.DeleteFunc(slices.Compact(removed), stillServed)
}
