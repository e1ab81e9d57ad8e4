package conformance

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/rollcast/rollcast/internal/cli"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

// watched is a stage that rollcast reaches through a proxy, which notes every request.
type watched struct {
	stage
	kubeconfig string
	mu         sync.Mutex
	requests   []*http.Request
}

func newWatched(t *testing.T) *watched {
	w := &watched{stage: newStage(t, kube.Start(t), "shop")}
	config, err := clientcmd.BuildConfigFromFlags("", w.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	server, _ := url.Parse(config.Host)
	proxy := httputil.NewSingleHostReverseProxy(server)
	proxy.Transport, err = rest.TransportFor(config)
	if err != nil {
		t.Fatal(err)
	}
	front := httptest.NewTLSServer(http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		w.mu.Lock()
		w.requests = append(w.requests, request.Clone(request.Context()))
		w.mu.Unlock()
		proxy.ServeHTTP(response, request)
	}))
	t.Cleanup(front.Close)
	w.kubeconfig = kube.KubeconfigFor(t, front, "{}")
	return w
}

func (w *watched) run(stdin string, args ...string) (int, string) {
	var out bytes.Buffer
	return cli.Run(w.t.Context(), append([]string{"rollcast"}, args...), cli.Streams{In: strings.NewReader(w.named(stdin)), Out: &out, Err: &out}), out.String()
}

func (w *watched) live(stdin, args string) (int, string) {
	return w.run(stdin, append(strings.Fields(args), "--kubeconfig", w.kubeconfig)...)
}

func decode[T any](t *testing.T, text string) (document T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	return document
}

// figures drops what says where the input came from.
func figures(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for _, key := range []string{"file", "line", "column", "labels", "input", "assumptions", "kubeVersion", "at", "target", "targets"} {
			if _, isStep := v["action"]; !isStep {
				delete(v, key)
			}
		}
		for _, child := range v {
			figures(child)
		}
	case []any:
		for _, child := range v {
			figures(child)
		}
	}
	return value
}

func web(startup string) string {
	return fixture.Workload{
		Spec: "replicas: 3", Startup: startup, Container: fixture.Probe("readiness", "periodSeconds: 1") + `, resources: {requests: {cpu: "1"}}`,
	}.String()
}

func TestLive(t *testing.T) {
	w := newWatched(t)
	w.SetTimed(w.namespace, true)
	w.apply(fixture.Object("v1", "Namespace", "name: other", "") + fixture.Node("n1", "4", "", "") + fixture.Node("n2", "4", "", "") +
		web("2s") + fixture.Service("") + fixture.Budget("web", "minAvailable: 3") +
		fixture.Workload{Kind: "StatefulSet", Name: "db", Container: "resources: {requests: {cpu: 100m}}"}.String() + fixture.Object("v1", "Secret", "name: s", "stringData: {key: value}"))
	w.kubectl("", "rollout", "status", "deploy/web", "--timeout=1m")
	w.kubectl("", "rollout", "status", "sts/db", "--timeout=1m")
	// The node that will be cordoned holds pods of both namespaces.
	busy := strings.Fields(w.kubectl("", "get", "pods", "-l", "app=web", "-o", "jsonpath={.items[*].spec.nodeName}"))[0]
	neighbour := fixture.Workload{Name: "neighbour", Pod: "nodeSelector: {kubernetes.io/hostname: " + busy + "}", Container: "resources: {requests: {cpu: 500m}}"}
	w.kubectl(neighbour.String(), "apply", "-n", "other", "-f", "-")
	w.kubectl("", "rollout", "status", "deploy/neighbour", "-n", "other", "--timeout=1m")
	// A quota that is there while pods are created can miscount them, and stays wrong until its resync, 5 minutes on.
	w.apply(fixture.Quota(`requests.cpu: "5"`))
	w.kubectl("", "wait", "pdb/web", "--for=jsonpath={.status.currentHealthy}=3", "--timeout=1m")
	w.kubectl("", "wait", "quota/team", `--for=jsonpath={.status.used.requests\.cpu}=3100m`, "--timeout=1m")
	w.kubectl("", "cordon", busy)

	t.Run("a dump gives the same figures", func(t *testing.T) {
		dump := w.kubectl("", "get", strings.Fields(words.ClusterDump)[2]+",events", "-A", "-o", "yaml")
		for _, command := range []string{"check -n shop", "check -A", "rollout -n shop", "drain", "upgrade", "tune -n shop --workload db", "status -n shop"} {
			liveExit, live := w.live("", command+" -o json")
			dumpExit, dumped := w.run(dump, strings.Fields(command+" - -o json")...)
			if liveExit > 1 || liveExit != dumpExit || !reflect.DeepEqual(figures(decode[any](t, live)), figures(decode[any](t, dumped))) {
				t.Errorf("%s: live, with exit status %d:\n%s\nfrom the dump, with %d:\n%s", command, liveExit, live, dumpExit, dumped)
			}
		}
		_, text := w.live("", "check deploy/web -n shop -o json")
		check := decode[result.Check](t, text)
		if m := check.Workloads[0].Measured; len(check.Workloads) != 1 || m == nil || m.Pods != 3 || m.ToReady.Median < 2 || !strings.HasPrefix(check.KubeVersion, "1.34.") {
			t.Errorf("want the server's version, and 3 pods that took 2s or more:\n%s", text)
		}
	})

	t.Run("a snapshot gives the same figures", func(t *testing.T) {
		_, snapshot := w.live("", "snapshot")
		for _, command := range []string{"check -A", "rollout -n shop", "drain", "upgrade", "measure -A"} {
			liveExit, live := w.live("", command+" -o json")
			exit, dumped := w.run(snapshot, strings.Fields(command+" - -o json")...)
			if liveExit > 1 || liveExit != exit || !reflect.DeepEqual(figures(decode[any](t, live)), figures(decode[any](t, dumped))) {
				t.Errorf("%s: live, with exit status %d:\n%s\nfrom the snapshot, with %d:\n%s", command, liveExit, live, exit, dumped)
			}
		}
	})

	t.Run("kubectl's cluster-info dump is read", func(t *testing.T) {
		folder := t.TempDir()
		w.kubectl("", "cluster-info", "dump", "-A", "--output-directory", folder)
		for _, input := range [][2]string{
			{"", folder}, {w.kubectl("", "cluster-info", "dump", "-A"), "-"}, {w.kubectl("", "cluster-info", "dump", "-A", "-o", "yaml"), "-"},
		} {
			_, text := w.run(input[0], "check", input[1], "-o", "json")
			if check := decode[result.Check](t, text); len(check.Unread) > 0 || len(check.Workloads) != 2 {
				t.Errorf("want the two Deployments, and nothing unread:\n%s", text)
			}
		}
	})

	t.Run("paging changes nothing", func(t *testing.T) {
		_, whole := w.live("", "check -A --chunk-size 0")
		before := len(w.requests)
		_, paged := w.live("", "check -A --chunk-size 2")
		if paged != whole || !slices.ContainsFunc(w.requests[before:], func(r *http.Request) bool { return r.URL.Query().Has("continue") }) {
			t.Errorf("no second page was asked for, or the reports differ:\n%s\n%s", paged, whole)
		}
	})

	t.Run("the documented role", func(t *testing.T) {
		page, err := os.ReadFile("../../docs/live.md")
		if err != nil {
			t.Fatal(err)
		}
		_, role, _ := strings.Cut(string(page), "```yaml\n")
		role, _, _ = strings.Cut(role, "```")
		w.apply(role)
		w.kubectl("", "create", "clusterrolebinding", "platform", "--clusterrole=rollcast", "--user=platform")
		w.kubectl("", "create", "rolebinding", "developer", "--clusterrole=rollcast", "--user=developer")
		w.await("the bindings", func() bool {
			_, inNamespace := w.Kubectl(t.Context(), "", "auth", "can-i", "list", "pods", "-n", w.namespace, "--as=developer")
			_, everywhere := w.Kubectl(t.Context(), "", "auth", "can-i", "list", "pods", "-A", "--as=platform")
			return inNamespace == nil && everywhere == nil
		})
		for _, command := range []string{"check -n shop", "drain", "status -A"} {
			if _, text := w.live("", command+" --as platform -o json"); strings.Contains(text, result.Forbidden) || decode[result.Header](t, text).Input.Objects == 0 {
				t.Errorf("%s: the role lacks something:\n%s", command, text)
			}
		}
		exit, text := w.live("", "check -n shop --as developer")
		for _, want := range []string{"3 pods:", "in 3 waves", "pdb-blocks-drain", "You may not list Nodes", "HTTPRoutes and GRPCRoutes are not installed"} {
			if exit != 1 || !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
				t.Errorf("without nodes: exit status %d, want 1 and %q:\n%s", exit, want, text)
			}
		}
		w.kubectl("", "create", "clusterrole", "nodes", "--verb=list", "--resource=nodes")
		w.kubectl("", "create", "clusterrolebinding", "nodes", "--clusterrole=nodes", "--group=operators")
		w.await("the right to list nodes", func() bool {
			_, err := w.Kubectl(t.Context(), "", "auth", "can-i", "list", "nodes", "--as=developer", "--as-group=operators")
			return err == nil
		})
		if exit, text := w.live("", "status -n shop --as developer --as-group operators -o json"); exit != 1 ||
			!strings.Contains(text, "budget-refuses") || !strings.Contains(text, "outside namespace shop") {
			t.Errorf("a cordoned node, without its other namespaces: exit status %d:\n%s", exit, text)
		}
		if exit, text := w.live("", "check -n other --as developer"); exit != 2 || !strings.Contains(text, "may list nothing") {
			t.Errorf("in a closed namespace: exit status %d:\n%s", exit, text)
		}
	})

	t.Run("files are applied to the cluster", func(t *testing.T) {
		larger := strings.Replace(web(""), `cpu: "1"`, `cpu: "3"`, 1)
		exit, text := w.live(larger, "check -n shop")
		for _, want := range []string{"<stdin>:", "quota-blocks-surge", "pdb-blocks-drain", "measured from 3 pods", "1 workload:"} {
			if exit != 1 || !strings.Contains(text, want) {
				t.Errorf("exit status %d, want 1 and %q:\n%s", exit, want, text)
			}
		}
		_, text = w.live(larger, "diff - -n shop -o json")
		if found := decode[result.Diff](t, text).NewFindings; len(found) == 0 || found[0].Rule != "quota-blocks-surge" || strings.Contains(text, `"db"`) {
			t.Errorf("want the quota as the new finding, and nothing about db:\n%s", text)
		}
		file := filepath.Join(t.TempDir(), "web.yaml")
		if err := os.WriteFile(file, []byte(larger), 0o644); err != nil {
			t.Fatal(err)
		}
		if exit, text := w.live("", "fix -n shop --rule prestop-missing,pdb-blocks-drain --write "+file); !strings.Contains(text, "wrote "+file) || !strings.Contains(text, "only in the cluster") {
			t.Errorf("fix: exit status %d, want the file mended and the budget left:\n%s", exit, text)
		}
		if exit, text := w.live("", "fix -n shop --write"); exit != 2 || !strings.Contains(text, "never changes a cluster") {
			t.Errorf("fix of a live object: exit status %d:\n%s", exit, text)
		}
	})

	t.Run("watch", func(t *testing.T) {
		w.kubectl("", "uncordon", busy)
		w.kubectl("", "rollout", "restart", "deploy/web")
		if exit, text := w.live("", "status deploy web -n shop --watch --timeout 2m"); exit != 0 || !strings.Contains(text, "slow but moving") || !strings.Contains(text, "Nothing is in flight") {
			t.Errorf("a sound rollout: exit status %d:\n%s", exit, text)
		}
		w.apply(strings.Replace(web("2s"), `cpu: "1"`, `cpu: "3"`, 1))
		if exit, text := w.live("", "status deploy/web -n shop --watch --timeout 2m"); exit != 1 || !strings.Contains(text, "is stuck: a quota refuses") {
			t.Errorf("a refused rollout: exit status %d:\n%s", exit, text)
		}
	})

	t.Run("only reads are sent", func(t *testing.T) {
		if len(w.requests) == 0 {
			t.Error("no request was seen")
		}
		for _, r := range w.requests {
			if r.Method != http.MethodGet || strings.Contains(r.URL.Path, "secrets") || strings.Contains(r.URL.Path, "configmaps") {
				t.Errorf("%s %s", r.Method, r.URL)
			}
		}
	})
}
