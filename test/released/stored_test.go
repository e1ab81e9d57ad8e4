package released

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/rollcast/rollcast/internal/cli"
	"github.com/rollcast/rollcast/result"
)

// The fixture uses every key of the settings and every annotation. It must never be edited.
func TestSettingsOfVersion1AndAnnotationsOpenWhole(t *testing.T) {
	var out bytes.Buffer
	status := cli.Run(t.Context(), []string{"rollcast", "testdata/version1", "-o", "json"}, cli.Streams{Out: &out, Err: &out})
	var check result.Check
	if err := json.Unmarshal(out.Bytes(), &check); err != nil || status != 0 {
		t.Fatalf("exit status %d:\n%s", status, &out)
	}
	want := map[string][2]string{
		"web": {"40s to 70s", "10s"}, "proxy": {"3s", "2s"}, "api": {"45s", "never"}, "helper": {"20s", "4s"},
	}
	for _, w := range check.Workloads {
		for _, c := range w.Containers {
			if got := [2]string{c.Startup.Source.Value, c.Shutdown.Source.Value}; got != want[c.Name] {
				t.Errorf("%s: got %v, want %v", c.Name, got, want[c.Name])
			}
			delete(want, c.Name)
		}
	}
	if len(want) > 0 || check.Ignored != 2 {
		t.Errorf("%d findings are ignored, want 2; not forecast: %v", check.Ignored, want)
	}
}
