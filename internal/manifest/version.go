package manifest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/lazy"
)

// Version is a Kubernetes 1.x release.
type Version struct{ Minor, Patch int }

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
	return Version{minor, patch}, nil
}

func (v Version) String() string {
	if v.Patch == 0 {
		return fmt.Sprintf("1.%d", v.Minor)
	}
	return fmt.Sprintf("1.%d.%d", v.Minor, v.Patch)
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

// The feature gates below are as each release sets them by default.

// HasSidecars is the SidecarContainers gate.
func (v Version) HasSidecars() bool { return v.Minor >= 29 }

// HasSleepAction is the PodLifecycleSleepAction gate.
func (v Version) HasSleepAction() bool { return v.Minor >= 30 }

// HasUnhealthyPolicy is the PDBUnhealthyPodEvictionPolicy gate.
func (v Version) HasUnhealthyPolicy() bool { return v.Minor >= 27 }

// HasStatefulSetMaxUnavailable is the MaxUnavailableStatefulSet gate, which 1.35.4 turned off again.
func (v Version) HasStatefulSetMaxUnavailable() bool {
	return v.Minor >= 37 || v.Minor == 35 && v.Patch <= 3
}

// HasZeroSleep is the PodLifecycleSleepActionAllowZero gate.
func (v Version) HasZeroSleep() bool { return v.Minor >= 33 }

func (v Version) hasProbeGrace() bool   { return v.Minor >= 25 }
func (v Version) hasStartOrdinal() bool { return v.Minor >= 27 }
