// Package live reads a running cluster, as named bytes. It is the only user of client-go, which it
// uses for the kubeconfig, the credentials, paging and watches. It links no clientset or scheme of built-in kinds, which
// would slow every start. Every request is a GET that needs no verb but list, or watch where that is allowed.
// None follows a redirect.
package live

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // the one auth provider that kubectl still has built in
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/klog/v2"
)

// The defaults of Options.
const (
	DefaultTimeout   = 15 * time.Second
	DefaultChunkSize = 500
)

// Options are kubectl's flags of the same names.
type Options struct {
	Kubeconfig, Context, As string
	AsGroups                []string
	// Timeout bounds each request, and ChunkSize each page of a list. Zero means no limit.
	Timeout   time.Duration
	ChunkSize int
	// Attended is set when someone is there to log in, so that a credential plugin gets all the time it needs.
	Attended  bool
	UserAgent string
}

// Client reads one cluster.
type Client struct {
	// Namespace is the context's.
	Namespace string
	name      string
	options   Options
	server    *url.URL
	http      *http.Client
	// mirror is nil unless the client follows the cluster.
	mirror     *mirror
	discovered sync.Map
}

// Connect finds the cluster as kubectl does. It sends nothing yet.
func Connect(options Options) (*Client, error) {
	klog.LogToStderr(false)
	klog.SetOutput(io.Discard)
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = options.Kubeconfig
	rules.MigrationRules = nil // a migration would write a file
	loaded := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{
		CurrentContext: options.Context, AuthInfo: api.AuthInfo{Impersonate: options.As, ImpersonateGroups: options.AsGroups},
	})
	config, err := loaded.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no kubeconfig names a cluster; give --kubeconfig or --context, or set KUBECONFIG")
	} else if err != nil {
		return nil, fmt.Errorf("the kubeconfig cannot be used: %w", err)
	}
	config.UserAgent = options.UserAgent
	c := &Client{options: options}
	raw, _ := loaded.RawConfig() // it has just been loaded
	c.name = cmp.Or(options.Context, raw.CurrentContext, config.Host)
	c.Namespace, _, err = loaded.Namespace()
	if err == nil {
		c.server, _, err = rest.DefaultServerUrlFor(config)
	}
	if err == nil {
		c.http, err = rest.HTTPClientFor(config)
	}
	if err != nil {
		return nil, fmt.Errorf("context %s cannot be used: %w", c.name, err)
	}
	// The credentials are added to every request, so one must not be led elsewhere.
	c.http = &http.Client{Transport: c.http.Transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return c, nil
}
