package conformance

import (
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/test/kube"
)

// The model is held to the same verdicts in the admission package.
func TestFeaturesAreAsTheServerTakesThem(t *testing.T) {
	cluster := kube.Start(t)
	info, err := cluster.Client.Discovery().ServerVersion()
	if err != nil {
		t.Fatal(err)
	}
	version, err := manifest.ParseVersion(info.GitVersion)
	if err != nil || version != version.Nearest() {
		t.Fatalf("the server is %s, which is not modelled", info.GitVersion)
	}
	for _, feature := range fixture.Features() {
		stored, err := cluster.Kubectl(t.Context(), feature.Manifest, "create", "--dry-run=server", "-o", "yaml", "-f", "-")
		got := byte('.')
		switch {
		case err != nil && strings.Contains(err.Error(), "unknown field"):
			got = 'u'
		case err != nil:
			got = 'r'
		case !strings.Contains(stored, feature.Key):
			got = 'd'
		}
		if want := feature.Verdicts[version.Minor-manifest.OldestMinor]; got != want {
			t.Errorf("%s: the server's verdict is %c, not %c: %v", feature.Key, got, want, err)
		}
	}
}
