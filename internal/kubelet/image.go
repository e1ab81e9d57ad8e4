package kubelet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/manifest"
)

// distrolessFrom has the images whose plain tags are distroless, and the major and minor version from which they are.
// Each also has tags with a shell, such as 2.18.0-alpine.
var distrolessFrom = map[string][]int{
	"cloud-sql-connectors/cloud-sql-proxy":  {0, 0},
	"alloydb-connectors/alloydb-auth-proxy": {0, 0},
	"cloudsql-docker/gce-proxy":             {1, 16},
	"oauth2-proxy/oauth2-proxy":             {7, 6},
}

var plainTag = lazy.Regexp(`^:v?(\d{1,4})(?:\.(\d{1,4}))?(?:\.\d+)?(?:@|$)`)

// LacksShell reports whether an image is known to have no sh, bash or sleep.
func LacksShell(c *manifest.Container) bool {
	image := c.Image.Value
	repository := c.Repository()
	if strings.Contains(image[len(repository):], "debug") {
		return false
	}
	return strings.Contains(image, "distroless") || strings.Contains(image, "chainguard/static") ||
		strings.HasSuffix(repository, "coredns/coredns") || strings.HasPrefix(repository, "registry.k8s.io/sig-storage/") ||
		IsDistrolessTag(c)
}

// IsDistrolessTag reports whether an image is distroless, while its -alpine tag has a shell.
func IsDistrolessTag(c *manifest.Container) bool {
	repository := c.Repository()
	tag := c.Image.Value[len(repository):]
	parts := strings.Split(repository, "/")
	from, listed := distrolessFrom[strings.Join(parts[max(len(parts)-2, 0):], "/")]
	if !listed {
		return false
	}
	match := plainTag().FindStringSubmatch(tag)
	if match == nil {
		return tag == "" || tag == ":latest"
	}
	major, _ := strconv.Atoi(match[1])
	minor, err := strconv.Atoi(match[2])
	if err != nil { // a tag of the major version alone follows its newest release
		return major >= from[0]
	}
	return slices.Compare([]int{major, minor}, from) >= 0
}
