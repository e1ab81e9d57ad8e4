package kube

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

// KubeconfigFor writes a kubeconfig for a test's own TLS server. Its context "test" is in namespace "home", and user is YAML.
func KubeconfigFor(t *testing.T, server *httptest.Server, user string) string {
	t.Helper()
	authority := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	path := filepath.Join(t.TempDir(), "kubeconfig")
	if err := os.WriteFile(path, fmt.Appendf(nil, `apiVersion: v1
kind: Config
current-context: test
contexts: [{name: test, context: {cluster: test, user: test, namespace: home}}]
clusters: [{name: test, cluster: {server: %q, certificate-authority-data: %s}}]
users: [{name: test, user: %s}]
`, server.URL, authority, user), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
