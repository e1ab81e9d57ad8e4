package main

import (
	"fmt"
	"strings"
)

const krewHead = `apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: rollcast
spec:
  version: %s
  shortDescription: Forecast rollouts, drains and upgrades
  description: |
    Says how long a container gets to start, how long a rollout takes and how much
    capacity it removes, whether a drain can finish, and whether a rollout that is
    under way is slow or stuck. It only ever reads from the cluster.
  platforms:
`

const krewPlatform = `    - selector:
        matchLabels: {os: %s, arch: %s}
      uri: %q
      sha256: %q
      bin: %s
`

// krewManifest names the archives without an address if none is given. krew's --archive then supplies the file.
func (r *release) krewManifest(archives []archive) []byte {
	manifest := fmt.Appendf(nil, krewHead, r.version)
	for _, a := range archives {
		uri := strings.TrimPrefix(strings.TrimSuffix(r.url, "/")+"/"+a.name(), "/")
		manifest = fmt.Appendf(manifest, krewPlatform, a.system, a.processor, uri, r.checksums[a.name()], a.program())
	}
	return manifest
}
