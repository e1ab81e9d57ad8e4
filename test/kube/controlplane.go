// Package kube starts a real Kubernetes control plane on loopback, with a stub kubelet, for tests.
package kube

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/cert"
)

// BinSetting names a folder to look in before PATH.
const BinSetting = "ROLLCAST_KUBE_BIN"

// Program finds an outside program. Without it the test is skipped, or fails if CI is set.
func Program(t *testing.T, name string) string {
	t.Helper()
	if folder := os.Getenv(BinSetting); folder != "" {
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return path
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		notice := fmt.Sprintf("%s is not on PATH or in $%s; `.ci/run` installs it", name, BinSetting)
		if os.Getenv("CI") != "" {
			t.Fatal(notice)
		}
		t.Skip(notice)
	}
	return path
}

// Cluster is a running control plane.
type Cluster struct {
	Client     kubernetes.Interface
	Kubeconfig string
	*Kubelet

	folder, kubectl string
}

// Start runs etcd, the API server, the controller manager and the scheduler until the test ends.
func Start(t *testing.T) *Cluster {
	t.Helper()
	programs := map[string]string{}
	for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl"} {
		programs[name] = Program(t, name)
	}
	c := &Cluster{folder: t.TempDir(), kubectl: programs["kubectl"]}
	ports := freePorts(t, 3)
	etcd := "http://127.0.0.1:" + ports[0]
	peer := "http://127.0.0.1:" + ports[1]
	c.writeCredentials(t, "https://127.0.0.1:"+ports[2])

	c.launch(t, programs["etcd"], "--data-dir=etcd", "--unsafe-no-fsync",
		"--listen-client-urls="+etcd, "--advertise-client-urls="+etcd, "--listen-peer-urls="+peer)
	c.launch(t, programs["kube-apiserver"], "--etcd-servers="+etcd, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
		"--secure-port="+ports[2], "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.96.0.0/24",
		"--tls-cert-file=cert.pem", "--tls-private-key-file=key.pem", "--token-auth-file=tokens.csv", "--authorization-mode=RBAC",
		"--service-account-key-file=key.pem", "--service-account-signing-key-file=key.pem", "--service-account-issuer=rollcast",
		"--disable-admission-plugins=ServiceAccount,TaintNodesByCondition")
	config, err := clientcmd.BuildConfigFromFlags("", c.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	config.QPS = -1
	c.Client = kubernetes.NewForConfigOrDie(config)
	if !Until(t.Context(), 2*time.Minute, func() bool {
		return c.Client.Discovery().RESTClient().Get().AbsPath("/readyz").Do(t.Context()).Error() == nil
	}) {
		log, _ := os.ReadFile(filepath.Join(c.folder, "kube-apiserver.log"))
		t.Fatalf("the API server did not get ready:\n%s", log)
	}
	// Scenarios run side by side, so they must not share the default request rate.
	common := []string{"--kubeconfig=" + c.Kubeconfig, "--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500"}
	c.launch(t, programs["kube-controller-manager"], append(common,
		"--controllers=deployment,replicaset,statefulset,daemonset,job,disruption,resourcequota,persistentvolume-binder",
		"--pvclaimbinder-sync-period=2s", // a claim that is seen before its volume waits this long
	)...)
	c.launch(t, programs["kube-scheduler"], common...)
	c.Kubelet = startKubelet(t, c.Client)
	return c
}

func freePorts(t *testing.T, count int) (ports []string) {
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = listener.Close() }() // held until all are chosen, so that they differ
		ports = append(ports, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

func (c *Cluster) writeCredentials(t *testing.T, server string) {
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	token := rand.Text()
	for name, text := range map[string]string{
		"cert.pem": string(certificate), "key.pem": string(key), "tokens.csv": token + ",admin,admin,system:masters\n",
		"kubeconfig": fmt.Sprintf(`{apiVersion: v1, kind: Config, current-context: test,
  contexts: [{name: test, context: {cluster: test, user: admin}}], users: [{name: admin, user: {token: %q}}],
  clusters: [{name: test, cluster: {server: %q, certificate-authority: cert.pem}}]}`, token, server),
	} {
		if name == "kubeconfig" {
			text = "---\n" + text // or it is taken for JSON
		}
		if err := os.WriteFile(filepath.Join(c.folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c.Kubeconfig = filepath.Join(c.folder, "kubeconfig")
}

func (c *Cluster) launch(t *testing.T, program string, args ...string) {
	log, err := os.Create(filepath.Join(c.folder, filepath.Base(program)+".log"))
	if err != nil {
		t.Fatal(err)
	}
	process := exec.Command(program, args...)
	process.Dir = c.folder
	process.Stdout = log
	process.Stderr = log
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
		_ = log.Close() // its data is thrown away
	})
}

// Kubectl runs kubectl against the cluster. The error holds what it printed to standard error.
func (c *Cluster) Kubectl(ctx context.Context, stdin string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, c.kubectl, append([]string{"--kubeconfig", c.Kubeconfig, "--cache-dir", filepath.Join(c.folder, "cache")}, args...)...)
	var stdout, stderr bytes.Buffer
	command.Stdin = bytes.NewBufferString(stdin)
	command.Stdout = &stdout
	command.Stderr = &stderr
	if err := command.Run(); err != nil {
		return stdout.String(), fmt.Errorf("kubectl %v: %w: %s", args, err, &stderr)
	}
	return stdout.String(), nil
}

// Helm runs helm against the cluster, with no settings but its own. The error holds all that it printed.
func (c *Cluster) Helm(t *testing.T, args ...string) error {
	command := exec.CommandContext(t.Context(), Program(t, "helm"), append([]string{"--kubeconfig", c.Kubeconfig}, args...)...)
	command.Env = []string{"HOME=" + c.folder}
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("helm %v: %w: %s", args, err, out)
	}
	return nil
}

// Until polls a condition, and reports whether it came to hold in time.
func Until(ctx context.Context, limit time.Duration, holds func() bool) bool {
	for end := time.Now().Add(limit); ctx.Err() == nil && time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}
