package conformance

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/cli"
	"github.com/rollcast/rollcast/test/kube"
)

func TestTheAPIServerAcceptsFixedAndTunedFiles(t *testing.T) {
	cluster := kube.Start(t)
	cases, _ := filepath.Glob("../testdata/reports/*/case.json")
	changed := 0
	for _, path := range cases {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			folder := t.TempDir()
			if err := os.CopyFS(folder, os.DirFS(filepath.Dir(path))); err != nil {
				t.Fatal(err)
			}
			t.Chdir(folder)
			var incident struct{ Command []string }
			if data, err := os.ReadFile("case.json"); err != nil || json.Unmarshal(data, &incident) != nil {
				t.Fatal("unreadable case", err)
			}
			for _, command := range []string{"fix", "tune"} {
				var said bytes.Buffer
				cli.Run(t.Context(), append([]string{"rollcast", command, "--write"}, incident.Command[1:]...), cli.Streams{Out: &said, Err: &said})
				if !strings.Contains(said.String(), "wrote manifest.yaml") {
					continue
				}
				changed++
				text, _ := os.ReadFile("manifest.yaml")
				for _, named := range regexp.MustCompile(`namespace: ([\w-]+)`).FindAllSubmatch(text, -1) {
					_, _ = cluster.Kubectl(t.Context(), "", "create", "namespace", string(named[1])) // it may exist
				}
				if out, err := cluster.Kubectl(t.Context(), string(text), "create", "--dry-run=server", "--validate=strict", "-f", "-"); err != nil {
					t.Errorf("after %s: %v %s", command, err, out)
				}
			}
		})
	}
	t.Logf("%d edited files", changed)
	if changed == 0 {
		t.Error("nothing was edited")
	}
}
