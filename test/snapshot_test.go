package test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

// servedObject is an object of a dump, with what a server finds it by.
type servedObject struct {
	APIVersion, Kind string
	Metadata         struct{ Namespace, Name string }
	whole            json.RawMessage
}

func (o servedObject) resource() string {
	if strings.HasSuffix(o.Kind, "s") {
		return strings.ToLower(o.Kind) + "es"
	}
	return strings.ToLower(o.Kind) + "s"
}

func objectsOf(t *testing.T, dump string) []servedObject {
	var objects []servedObject
	for text := range strings.SplitSeq(dump, "\n---\n") {
		whole, err := yaml.YAMLToJSON([]byte(text))
		var list struct{ Items []json.RawMessage }
		if err != nil || json.Unmarshal(whole, &list) != nil {
			t.Fatal(err)
		}
		if list.Items == nil {
			list.Items = append(list.Items, whole)
		}
		for _, item := range list.Items {
			o := servedObject{whole: item}
			if err := json.Unmarshal(item, &o); err != nil {
				t.Fatal(err)
			}
			objects = append(objects, o)
		}
	}
	return objects
}

var (
	apiPath   = regexp.MustCompile(`^/(?:api/(v1)|apis/([^/]+/[^/]+))(?:/namespaces/([^/]+))??(?:/([^/]+))?$`)
	timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)
)

// serving is the kubeconfig of a server that has the objects of a dump, and forbids some resources. Its clock stands at the dump's last timestamp.
func serving(t *testing.T, dump string, forbidden ...string) string {
	objects := objectsOf(t, dump)
	now, _ := time.Parse(time.RFC3339, slices.Max(append(timestamp.FindAllString(dump, -1), "2000-01-01T00:00:00Z")))
	return kube.KubeconfigFor(t, apiServer(t, func(w http.ResponseWriter, r *http.Request) bool {
		w.Header().Set("Date", now.Format(http.TimeFormat))
		parts := apiPath.FindStringSubmatch(r.URL.Path)
		if parts == nil {
			return false
		}
		if slices.Contains(forbidden, parts[4]) && parts[4] != "" {
			http.Error(w, "{}", http.StatusForbidden)
			return true
		}
		wanted, byName := strings.CutPrefix(r.URL.Query().Get("fieldSelector"), "metadata.name=")
		var items, resources []any
		for _, o := range objects {
			if o.APIVersion != parts[1]+parts[2] {
				continue
			}
			resources = append(resources, map[string]any{"name": o.resource(), "kind": o.Kind, "namespaced": o.Metadata.Namespace != ""},
				map[string]any{"name": o.resource() + "/scale", "kind": "Scale"})
			isExcluded := slices.Contains(strings.Split(wanted, ","), "metadata.namespace!="+o.Metadata.Namespace) || byName && o.Metadata.Name != wanted
			if o.resource() == parts[4] && (parts[3] == "" || parts[3] == o.Metadata.Namespace) && !isExcluded {
				items = append(items, o.whole)
			}
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"items": items, "resources": resources})
		return true
	}), "{}")
}

func snapshotOf(t *testing.T, kubeconfig string, args ...string) string {
	t.Helper()
	status, snapshot, stderr := run(t, "", append([]string{"snapshot", "--kubeconfig", kubeconfig}, args...)...)
	if status != 0 {
		t.Fatalf("exit status %d: %s", status, stderr)
	}
	return snapshot
}

var position = regexp.MustCompile(`(<stdin>|[\w./-]+ \(live\)):\d+(:\d+)?`)

// withoutKeys drops some keys at every depth, and the positions that sentences hold.
func withoutKeys(value any, keys []string) any {
	switch v := value.(type) {
	case map[string]any:
		for key, child := range v {
			v[key] = withoutKeys(child, keys)
			if slices.Contains(keys, key) {
				delete(v, key)
			}
		}
	case []any:
		for i, child := range v {
			v[i] = withoutKeys(child, keys)
		}
	case string:
		return position.ReplaceAllString(v, "POSITION")
	}
	return value
}

// sameForecasts compares whole documents, less what says where the input came from.
func sameForecasts(t *testing.T, kubeconfig, snapshot string, commands ...string) {
	t.Helper()
	for _, command := range commands {
		dropped := []string{"file", "line", "column", "labels", "input", "target", "targets"}
		switch command {
		case "status":
			dropped = append(dropped, "evidence") // it quotes messages
		case "measure":
			dropped = append(dropped, "notAnalysed", "assumptions") // live, it asks for fewer kinds
		}
		forecast := func(stdin string, args ...string) []string {
			status, stdout, stderr := run(t, stdin, slices.Concat(strings.Fields(command), args, []string{"-o", "json"})...)
			var document any
			_ = json.Unmarshal([]byte(stdout), &document) // an error must be the same one
			text, _ := json.MarshalIndent(withoutKeys(document, dropped), "", " ")
			return strings.Split(fmt.Sprintf("exit status %d %s\n%s\nend", status, stderr, text), "\n")
		}
		live := forecast("", "-A", "--kubeconfig", kubeconfig)
		dumped := forecast(snapshot, "-")
		for i := range live {
			if live[i] != dumped[i] {
				around := func(lines []string) string { return strings.Join(lines[max(i-2, 0):min(i+8, len(lines))], "\n") }
				t.Errorf("%s, live:\n%s\nfrom the snapshot:\n%s", command, around(live), around(dumped))
				break
			}
		}
	}
}

var everyForecast = []string{"check", "rollout", "drain", "drain --force --delete-emptydir-data", "upgrade", "status", "measure"}

func TestASnapshotOfEachRecordingForecastsAsItsCluster(t *testing.T) {
	dumps, _ := filepath.Glob("testdata/recordings/*/snapshot.yaml")
	if len(dumps) == 0 {
		t.Fatal("found no recording")
	}
	for _, path := range dumps {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			t.Parallel()
			kubeconfig := serving(t, readFile(t, path))
			commands := everyForecast
			if strings.Contains(path, "karpenter") {
				commands = append(slices.Clone(commands), "upgrade --provider karpenter")
			}
			sameForecasts(t, kubeconfig, snapshotOf(t, kubeconfig), commands...)
		})
	}
}

func TestASnapshotHoldsNoSecret(t *testing.T) {
	cluster := readFile(t, "testdata/secretive.yaml")
	kubeconfig := serving(t, cluster)
	snapshot := snapshotOf(t, kubeconfig)
	if leaked := regexp.MustCompile(`(?im)^.*(hunter2|24681357|managedFields|last-applied|kind: (Secret|ConfigMap)|args:|value: \D).*$`).FindAllString(snapshot, -1); leaked != nil {
		t.Errorf("the snapshot has:\n%s", strings.Join(leaked, "\n"))
	}
	sameForecasts(t, kubeconfig, snapshot, "check", "rollout", "drain", "upgrade", "status")

	// Each of these rests on a value that the snapshot does not have.
	_, check := runJSON[result.Check](t, snapshot, "check", "-")
	for _, rule := range []string{"statefulset-start-deadlock", "prestop-exceeds-grace", "prestop-binary-missing", "liveness-too-tight"} {
		if !slices.ContainsFunc(check.Findings, func(f result.Finding) bool { return f.Rule == rule }) {
			t.Errorf("no finding of %s", rule)
		}
	}
	for _, want := range []string{"specReplicasPath: .spec.size.pods", "pods: 3", "Liveness probe failed [redacted]"} {
		if !strings.Contains(snapshot, want) {
			t.Errorf("want %q in:\n%s", want, snapshot)
		}
	}
}

func TestASnapshotTellsRevisionsApart(t *testing.T) {
	numbers := map[string]string{}
	for _, o := range objectsOf(t, snapshotOf(t, serving(t, readFile(t, "testdata/secretive.yaml")))) {
		numbers[o.Metadata.Name] += regexp.MustCompile(`"redacted/template":"\d+"`).FindString(string(o.whole))
	}
	if numbers["web"] == "" || numbers["web"] != numbers["web-new"] || numbers["web"] == numbers["web-old"] {
		t.Errorf("want web's template in web-new alone, though web-old differs only in an env value: %v", numbers)
	}
}

func TestASnapshotSaysWhatItLacks(t *testing.T) {
	cluster := readFile(t, "testdata/secretive.yaml")
	kubeconfig := serving(t, cluster, "poddisruptionbudgets", "customresourcedefinitions", "persistentvolumes")
	status, snapshot, stderr := run(t, "", "snapshot", "--kubeconfig", kubeconfig)
	if status != 0 || !strings.Contains(stderr, "may not list PodDisruptionBudgets") || !strings.Contains(stderr, "CustomResourceDefinitions") {
		t.Errorf("exit status %d: %s", status, stderr)
	}
	sameForecasts(t, kubeconfig, snapshot, "check", "drain", "upgrade")

	narrow := snapshotOf(t, serving(t, cluster), "-n", "shop")
	_, report, _ := run(t, narrow, "drain", "-")
	if strings.Contains(narrow, "cache-0") || !strings.Contains(report, "of namespace shop alone") {
		t.Errorf("want nothing of the other namespace, and a word of that:\n%s", report)
	}

	failing := kube.KubeconfigFor(t, apiServer(t, answering(http.StatusInternalServerError, "pods", 9)), "{}")
	if status, stdout, stderr := run(t, "", "snapshot", "--kubeconfig", failing); status != 2 || stdout != "" || !strings.Contains(stderr, "would not be whole") {
		t.Errorf("exit status %d: %s%s", status, stdout, stderr)
	}
}
