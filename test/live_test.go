package test

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/rollcast/rollcast/internal/cli"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/test/kube"
)

// apiServer has the Deployments web and db in namespace "home". A request that intercept returns true for has been answered.
func apiServer(t *testing.T, intercept func(http.ResponseWriter, *http.Request) bool) *httptest.Server {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := `{"items": []}`
		switch {
		case intercept != nil && intercept(w, r):
			return
		case r.URL.Path == "/version":
			body = `{"gitVersion": "v1.31.4-eks-2d5f260"}`
		case r.URL.Path == "/apis/apps/v1/namespaces/home/deployments":
			name := "web"
			next := "more"
			if r.URL.Query().Has("continue") {
				name = "db"
				next = ""
			}
			item, _ := yaml.YAMLToJSON([]byte(fixture.Workload{Name: name, Meta: "namespace: home, uid: x"}.String()))
			body = fmt.Sprintf(`{"metadata": {"continue": %q}, "items": [%s]}`, next, item)
		}
		_, _ = w.Write([]byte(body))
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // of the connections that the client drops
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func answering(code int, resource string, times int32) func(http.ResponseWriter, *http.Request) bool {
	var given atomic.Int32
	return func(w http.ResponseWriter, r *http.Request) bool {
		hit := strings.HasPrefix(path.Base(r.URL.Path)+"?"+r.URL.RawQuery, resource) && given.Add(1) <= times
		if hit {
			http.Error(w, `{"message": "no luck"}`, code)
		}
		return hit
	}
}

// endlessList always gives the same token for the next page of Services.
func endlessList(w http.ResponseWriter, r *http.Request) bool {
	if path.Base(r.URL.Path) != "services" {
		return false
	}
	_, _ = w.Write([]byte(`{"metadata": {"continue": "again"}, "items": []}`))
	return true
}

func TestLiveAgainstAFaultyServer(t *testing.T) {
	const always = 1000
	plugin := func(script string) string {
		return fmt.Sprintf("{exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: sh, args: [-c, %q]}}", script)
	}
	needsToken := func(w http.ResponseWriter, r *http.Request) bool {
		return r.Header.Get("Authorization") != "Bearer fresh" && answering(http.StatusUnauthorized, "", always)(w, r)
	}
	for name, c := range map[string]struct {
		intercept  func(http.ResponseWriter, *http.Request) bool
		user, args string
		exit       int
		says       string
	}{
		"the context's namespace, every page and the server's version": {says: "Read 2 objects in cluster test for Kubernetes 1.31.4"},
		"a version that is given wins":                                 {args: "--kube-version 1.35", says: "for Kubernetes 1.35"},
		"a target":                                                     {args: "deployments.apps/db", says: "1 workload:"},
		"a selector":                                                   {args: "-l app!=db", says: "Deployment home/web"},
		"a missing target":                                             {args: "deploy/webb", exit: 2, says: "did you mean web"},
		"an empty namespace":                                           {args: "-n empty", says: "0 workloads"},
		"a namespace that is a path":                                   {args: "-n ../secrets", exit: 2, says: "cannot be the name of a namespace"},
		"a page that has expired":                                      {intercept: answering(http.StatusGone, "deployments?continue", 1), says: "2 workloads"},
		"a page that keeps expiring":                                   {intercept: answering(http.StatusGone, "deployments?continue", 3), exit: 2, says: "410 Gone"},
		"a page that leads to itself":                                  {intercept: endlessList, says: "2 workloads"},
		"a busy server":                                                {intercept: answering(http.StatusTooManyRequests, "deployments", 2), says: "2 workloads"},
		"a forbidden kind":                                             {intercept: answering(http.StatusForbidden, "poddisruptionbudgets", always), says: "may not list PodDisruptionBudgets in namespace home"},
		"a target of a forbidden kind":                                 {intercept: answering(http.StatusForbidden, "statefulsets", always), args: "sts/x", exit: 2, says: "may not list StatefulSets"},
		"a failing kind":                                               {intercept: answering(http.StatusInternalServerError, "services", always), exit: 2, says: "500 Internal Server Error: no luck"},
		"a status of nothing it may see":                               {intercept: answering(http.StatusForbidden, "deployments", always), args: "status -w", exit: 2, says: "no workload could be looked at"},
		"a status of files that are not there":                         {args: "status -w ../examples/shop", exit: 2, says: "shop/Deployment/web was not found in cluster test"},
		"a redirect":                                                   {intercept: answering(http.StatusFound, "version", always), exit: 2, says: "302 Found"},
		"expired credentials":                                          {intercept: needsToken, user: "{token: stale}", exit: 2, says: "may have expired"},
		"a credential plugin": {
			intercept: needsToken, says: "2 workloads",
			user: plugin(`echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "fresh"}}'`),
		},
		"a failing plugin": {user: plugin("exit 3"), exit: 2, says: "cannot get credentials"},
		"a hanging plugin": {user: plugin("sleep 1"), args: "--request-timeout 100ms", exit: 2, says: "gave none within 100ms"},
		"a silent server": {
			intercept: func(_ http.ResponseWriter, r *http.Request) bool { <-r.Context().Done(); return true },
			args:      "--request-timeout 500ms", exit: 2, says: "did not answer within 500ms",
		},
		"a web page": {
			intercept: func(w http.ResponseWriter, _ *http.Request) bool { _, _ = w.Write([]byte("<html>")); return true },
			exit:      2, says: "does not answer as a Kubernetes API server",
		},
		"an unknown context": {args: "--context prod", exit: 2, says: `context "prod" does not exist`},
	} {
		t.Run(name, func(t *testing.T) {
			if strings.Contains(c.user, "exec") {
				kube.Program(t, "sh")
			}
			kubeconfig := kube.KubeconfigFor(t, apiServer(t, c.intercept), c.user)
			exit, stdout, stderr := run(t, "", append(strings.Fields(c.args), "--kubeconfig", kubeconfig)...)
			if exit != c.exit || !strings.Contains(strings.Join(strings.Fields(stdout+stderr), " "), c.says) {
				t.Errorf("exit status %d, want %d and %q:\n%s%s", exit, c.exit, c.says, stdout, stderr)
			}
		})
	}
}

func TestHTMLKeepsAssumptionsThatBeginAlike(t *testing.T) {
	server := apiServer(t, answering(http.StatusForbidden, "resourcequotas", 2))
	files := joined(fixture.Workload{Meta: "namespace: east"}, fixture.Workload{Meta: "namespace: west"})
	_, page, _ := run(t, files, "check", "-o", "html", "--kubeconfig", kube.KubeconfigFor(t, server, "{}"))
	for _, want := range []string{"may not list ResourceQuotas in namespace east", "may not list ResourceQuotas in namespace west"} {
		if count := strings.Count(page, want); count != 1 {
			t.Errorf("%q is said %d times", want, count)
		}
	}
}

func TestAnUnreachableServer(t *testing.T) {
	server := apiServer(t, nil)
	kubeconfig := kube.KubeconfigFor(t, server, "{}")
	server.Close()
	if exit, _, stderr := run(t, "", "status", "--kubeconfig", kubeconfig); exit != 2 || !strings.Contains(stderr, "cannot reach cluster test at "+server.URL) {
		t.Errorf("exit status %d: %s", exit, stderr)
	}
}

func TestAsAKubectlPlugin(t *testing.T) {
	t.Setenv("KUBECONFIG", kube.KubeconfigFor(t, apiServer(t, nil), "{}"))
	for args, want := range map[string]string{
		"rollout deploy web": "Deployment home/web", "--live=false ../examples/shop": "in 2 files for", "status --help": "kubectl rollcast status [",
	} {
		var out bytes.Buffer
		cli.Run(t.Context(), strings.Fields("/bin/kubectl-rollcast "+args), cli.Streams{Out: &out, Err: &out})
		if !strings.Contains(out.String(), want) {
			t.Errorf("%s: want %q in:\n%s", args, want, &out)
		}
	}
}
