package test

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rollcast/rollcast/internal/cli"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/test/kube"
)

// rollingServer has a Deployment whose rollout ends when done is closed.
type rollingServer struct {
	done  chan struct{}
	lists atomic.Int32
	// fault answers a request in its place, if it returns true.
	fault func(http.ResponseWriter, *http.Request) bool
}

func (s *rollingServer) deployment(t *testing.T, observed int) string {
	text := fixture.Workload{Meta: fmt.Sprintf("namespace: home, uid: x, generation: 2, resourceVersion: '%d'", observed), Spec: "replicas: 0"}.String()
	return fmt.Sprintf(`{"status": {"observedGeneration": %d}, %s`, observed, objectsOf(t, text)[0].whole[1:])
}

func (s *rollingServer) kubeconfig(t *testing.T) string {
	return kube.KubeconfigFor(t, apiServer(t, func(w http.ResponseWriter, r *http.Request) bool {
		isDeployments := path.Base(r.URL.Path) == "deployments"
		switch {
		case s.fault(w, r):
		case r.URL.Query().Has("watch"):
			w.(http.Flusher).Flush()
			select {
			case <-s.done:
				if isDeployments {
					_, _ = fmt.Fprintf(w, `{"type": "MODIFIED", "object": %s}`, s.deployment(t, 2))
					w.(http.Flusher).Flush()
				}
			case <-r.Context().Done():
			}
			<-r.Context().Done()
		case isDeployments:
			s.lists.Add(1)
			observed := 1
			select {
			case <-s.done:
				observed = 2
			default:
			}
			_, _ = fmt.Fprintf(w, `{"metadata": {"resourceVersion": "1"}, "items": [%s]}`, s.deployment(t, observed))
		default:
			return false
		}
		return true
	}), "{}")
}

func TestAWatchOutlivesABadMoment(t *testing.T) {
	var isDown atomic.Bool
	var firstAsked, secondAsked atomic.Int64
	for name, c := range map[string]struct {
		fault func(http.ResponseWriter, *http.Request) bool
		// breaks is set if the server goes down once the watch has spoken.
		breaks    bool
		mostLists int32
		says      string
	}{
		"a sound server is listed once": {fault: answering(0, "", 0), mostLists: 1},
		"an error at the start":         {fault: answering(http.StatusInternalServerError, "deployments", 1), mostLists: 1, says: "no whole answer yet"},
		"a role without watch": {mostLists: 100, fault: func(w http.ResponseWriter, r *http.Request) bool {
			return r.URL.Query().Has("watch") && answering(http.StatusForbidden, "", 1)(w, r)
		}},
		"Retry-After": {mostLists: 1, fault: func(w http.ResponseWriter, r *http.Request) bool {
			if path.Base(r.URL.Path) != "deployments" {
				return false
			}
			if firstAsked.CompareAndSwap(0, time.Now().UnixMilli()) {
				w.Header().Set("Retry-After", "2")
				w.WriteHeader(http.StatusServiceUnavailable)
				return true
			}
			if secondAsked.CompareAndSwap(0, time.Now().UnixMilli()) && secondAsked.Load()-firstAsked.Load() < 2000 {
				t.Error("it asked again too soon")
			}
			return false
		}},
		"an outage": {breaks: true, mostLists: 1, says: "up to date again", fault: func(http.ResponseWriter, *http.Request) bool {
			if isDown.Load() {
				panic(http.ErrAbortHandler)
			}
			return false
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := &rollingServer{done: make(chan struct{}), fault: c.fault}
			var output lockedBuffer
			line := []string{"rollcast", "status", "deploy/web", "--watch", "--timeout", "2m", "--kubeconfig", server.kubeconfig(t)}
			exit := make(chan int, 1)
			go func() { exit <- cli.Run(t.Context(), line, cli.Streams{Out: &output, Err: &output}) }()
			await := func(text string) {
				for !strings.Contains(output.String(), text) {
					if len(exit) > 0 {
						t.Fatalf("it ended before %q:\n%s", text, output.String())
					}
					time.Sleep(20 * time.Millisecond)
				}
			}
			await("Deployment home/web")
			if c.breaks {
				isDown.Store(true)
				await("the data is stale")
				isDown.Store(false)
			}
			close(server.done)
			if status := <-exit; status != 0 || server.lists.Load() > c.mostLists || !strings.Contains(output.String(), c.says) {
				t.Errorf("exit status %d after %d lists:\n%s", status, server.lists.Load(), output.String())
			}
		})
	}
}

func TestAWatchTimesOutOnAServerThatHangs(t *testing.T) {
	server := &rollingServer{fault: func(_ http.ResponseWriter, r *http.Request) bool { <-r.Context().Done(); return true }}
	status, _, stderr := run(t, "", "status", "--watch", "--timeout", "300ms", "--kubeconfig", server.kubeconfig(t))
	if status != 2 || !strings.Contains(stderr, "no whole answer within --timeout") {
		t.Errorf("exit status %d: %s", status, stderr)
	}
}

func TestAStatusIsNotGreenIfAKindIsMissing(t *testing.T) {
	for resource, wantsGreen := range map[string]bool{"nothing": true, "events": false} {
		server := &rollingServer{fault: answering(http.StatusForbidden, resource, 100)}
		_, out, _ := run(t, "", "status", "--color=always", "--kubeconfig", server.kubeconfig(t))
		if headline, _, _ := strings.Cut(out, "\n"); strings.Contains(headline, "\x1b[32m") != wantsGreen {
			t.Errorf("without %s: %q", resource, headline)
		}
	}
}
