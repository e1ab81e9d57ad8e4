package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

func TestALargeListIsReadInPartsWithTruePositions(t *testing.T) {
	const count = 5000
	indented := func(text string) string {
		return "  " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ") + "\n"
	}
	script := "          args:\n            - |\n              a && b\n              - c\n"
	for name, c := range map[string]struct {
		head, item, separator, tail string
		inParts                     bool
	}{
		"kubectl":  {"apiVersion: v1\nitems:\n", asItem(web + script), "# next\n\n", "kind: List\nmetadata: {}\n", true},
		"indented": {"apiVersion: v1\nkind: List\nitems:\n", indented(asItem(web)), "", "", true},
		"typed":    {"apiVersion: apps/v1\nkind: DeploymentList\nitems:\n", asItem(strings.SplitN(web+script, "\n", 3)[2]), "", "", true},
		"JSON":     {`{"apiVersion": "v1", "metadata": {"items": [{}]}, "items": [`, webJSON, ",\n", `], "kind": "List"}`, true},
		"anchors":  {"apiVersion: v1\nkind: List\ncount: &n 8\nitems:\n", asItem(web + "  minReadySeconds: *n"), "", "", false},
	} {
		t.Run(name, func(t *testing.T) {
			items := make([]string, count)
			for i := range items {
				items[i] = strings.Replace(c.item, "web", fmt.Sprint("web", i), 1)
			}
			text := c.head + strings.Join(items, c.separator) + c.tail
			if parts := len(document.NewFile("", []byte(text)).Documents()[0].SplitList(document.DefaultFastPaths)); (parts > 1) != c.inParts {
				t.Errorf("read in %d parts", parts)
			}
			set := load(text)
			if len(set.Unread) > 0 || len(set.Workloads) != count {
				t.Fatalf("%d workloads, unread %v", len(set.Workloads), set.Unread)
			}
			for i, w := range set.Workloads {
				there := string(w.At.File.Line(int(w.At.Line))[w.At.Column-1:])
				if want := fmt.Sprint("web", i); w.Name != want || !strings.HasPrefix(strings.TrimPrefix(there, `"`), want) || len(w.Problems) > 0 {
					t.Fatalf("item %d is %s, points at %q, and has problems %v", i, w.Name, there, w.Problems)
				}
			}
		})
	}
}

func TestDumpedPodsShareContainersOnlyWhenTheyAreTheSame(t *testing.T) {
	text := "apiVersion: v1\nkind: PodList\nitems:\n"
	for i, cpu := range []string{"1", "1", "2"} {
		text += fmt.Sprintf("- {metadata: {name: p%d, uid: u, ownerReferences: [{kind: ReplicaSet, name: r, controller: true}]}, "+
			"spec: {nodeName: n%[1]d, containers: [{name: a, volumeMounts: [{name: t%[1]d}], resources: {requests: {cpu: %s}}}]}}\n", i, cpu)
	}
	pods := load(text).Workloads
	first := pods[0].Template
	second := pods[1].Template
	resized := pods[2].Template
	if first.Containers[0] != second.Containers[0] || second.NodeName.Value != "n1" || resized.Requests["cpu"] != 2*manifest.Unit {
		t.Errorf("got %+v, %+v and %+v", first, second, resized)
	}
}
