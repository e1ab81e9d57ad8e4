package test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

func gzipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(text))
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// tarred takes names and contents in turn.
func tarred(t *testing.T, members ...string) string {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for i := 0; i < len(members); i += 2 {
		failed := w.WriteHeader(&tar.Header{Name: members[i], Size: int64(len(members[i+1])), Mode: 0o644})
		_, err := w.Write([]byte(members[i+1]))
		if err := errors.Join(failed, err); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestArchives(t *testing.T) {
	web := readFile(t, "../examples/restart-loop/catalog.yaml")
	stream := readFile(t, "testdata/faults/cluster-dump-cluster-info/in/dump.txt")
	bundle := tarred(t, "./b/web.yaml", web, "b/._web.yaml", "\x00", "b/notes.json", `["an error"]`, "b/pod/logs.txt", stream)
	for name, c := range map[string]struct{ data, file, unread string }{
		"gzip":                 {data: gzipped(t, web), file: "in"},
		"tar and gzip":         {data: gzipped(t, bundle), file: "in/b/web.yaml"},
		"tar alone":            {data: bundle, file: "in/b/web.yaml"},
		"a name that leads up": {data: tarred(t, "../../web.yaml", web), file: "in/web.yaml"},
		"a stream as a member": {data: gzipped(t, tarred(t, "dump.txt", stream)), file: "in/dump.txt"},
		"cut short":            {data: gzipped(t, bundle)[:200], unread: "damaged or cut short"},
		"no manifests":         {data: gzipped(t, tarred(t, "README", "hello")), unread: "has no .yaml"},
		"a chart":              {data: gzipped(t, tarred(t, "web/Chart.yaml", "name: web")), unread: "packaged Helm chart"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeFile(t, "in", c.data)
			status, check := runJSON[result.Check](t, "", "check", "in")
			if c.unread != "" {
				if status != 2 || len(check.Unread) != 1 || !strings.Contains(check.Unread[0].Reason, c.unread) {
					t.Errorf("exit status %d, unread: %v", status, check.Unread)
				}
				return
			}
			if len(check.Unread) > 0 || len(check.Workloads) == 0 || check.Workloads[0].File != c.file {
				t.Fatalf("unread: %v, workloads: %v", check.Unread, check.Workloads)
			}
			if _, piped := runJSON[result.Check](t, c.data, "check", "-"); len(piped.Workloads) != len(check.Workloads) {
				t.Errorf("%d workloads from standard input", len(piped.Workloads))
			}
			if entries, _ := os.ReadDir("."); len(entries) != 1 {
				t.Errorf("something was written: %v", entries)
			}
		})
	}
}

func TestFixLeavesAnArchiveAlone(t *testing.T) {
	web := readFile(t, "../examples/dropped-requests/frontend.yaml")
	for _, data := range []string{gzipped(t, web), gzipped(t, tarred(t, "a/web.yaml", web))} {
		path := writeFile(t, t.TempDir()+"/in.gz", data)
		status, _, stderr := run(t, "", "fix", path, "--rule", "prestop-missing", "--write")
		if status != 2 || !strings.Contains(stderr, "never changes an archive") || readFile(t, path) != data {
			t.Errorf("exit status %d: %s", status, stderr)
		}
	}
}

func TestLogsInADump(t *testing.T) {
	const start, end = "==== START logs for container a of pod b/c ====\n", "==== END logs for container a of pod b/c ====\n"
	first := fixture.Workload{Name: "first"}.String()
	second := fixture.Workload{Name: "second"}.String()
	log := "\x00\xff {{ if }}\n---\n" + fixture.Workload{Name: "logged"}.String() + "==== END logs for another ====\nno newline"
	before := first + start + log + end + start + end
	_, check := runJSON[result.Check](t, before+second+"Cluster info dumped to standard output\n", "check", "-")
	if len(check.Unread) > 0 || len(check.Workloads) != 2 || check.Workloads[1].Line != strings.Count(before, "\n")+check.Workloads[0].Line {
		t.Errorf("unread: %v, workloads: %v", check.Unread, check.Workloads)
	}
	status, check := runJSON[result.Check](t, first+start+log, "check", "-")
	if status != 2 || len(check.Workloads) != 1 || len(check.Unread) != 1 || !strings.Contains(check.Unread[0].Reason, "stops inside this log") {
		t.Errorf("a cut dump: exit status %d, unread: %v", status, check.Unread)
	}
}

func TestObjectsWithoutAKindAreToldByTheirShape(t *testing.T) {
	for _, name := range []string{"recordings/status-quota/snapshot.yaml", "recordings/status-slow-statefulset/snapshot.yaml", "kindless.yaml"} {
		dump := readFile(t, "testdata/"+name)
		var items []string
		for _, o := range objectsOf(t, dump) {
			var object map[string]json.RawMessage
			_ = json.Unmarshal(o.whole, &object) // it has been parsed before
			delete(object, "apiVersion")
			delete(object, "kind")
			item, _ := json.Marshal(object)
			items = append(items, string(item))
		}
		array := "[" + strings.Join(items, ",\n") + "]"
		_, want := runJSON[result.Check](t, dump, "check", "-")
		for _, kindless := range []string{array, `{"metadata": {}, "items": ` + array + "}"} {
			_, got := runJSON[result.Check](t, kindless, "check", "-")
			if len(got.Unread) > 0 || !reflect.DeepEqual(got.Input, want.Input) || got.Workloads[0].Object != want.Workloads[0].Object {
				t.Errorf("%s: read %+v, want %+v; unread: %v", name, got.Input, want.Input, got.Unread)
			}
		}
	}
}
