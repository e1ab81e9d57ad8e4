package live

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
)

// The pauses before a kind is listed again: after a failure, at first and at most, and where it may not be watched.
const (
	firstPause   = time.Second
	longestPause = 8 * time.Second
	pollPause    = 2 * time.Second
)

// Follow has each kind listed once and then watched, until the context ends. Read then asks the server
// for little more than its time, and fails for as long as some kind is not up to date.
func (c *Client) Follow(ctx context.Context) {
	c.mirror = &mirror{client: c, ctx: ctx, copies: map[query]*mirrored{}}
}

type mirror struct {
	client *Client
	ctx    context.Context

	mu     sync.Mutex
	copies map[query]*mirrored
}

// mirrored is the copy of one list.
type mirrored struct {
	query
	client *Client
	store  cache.Store
	// tried is closed once the first list has been stored, or has failed.
	tried     chan struct{}
	markTried func()

	mu sync.Mutex
	// err is why the copy is not up to date.
	err error
	// listTook is how long the last list did, and mustPoll is set if the role lacks the verb watch.
	listTook time.Duration
	mustPoll bool
}

func (m *mirror) read(ctx context.Context, q query) (*entries, error) {
	own := m.copyOf(q)
	select {
	case <-own.tried:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if err := own.failure(); err != nil {
		return nil, err
	}
	listed := &entries{}
	for _, item := range own.store.List() {
		listed.Items = append(listed.Items, item.(*entry))
	}
	slices.SortFunc(listed.Items, func(a, b *entry) int { return cmp.Compare(a.file.Name, b.file.Name) })
	return listed, nil
}

func (m *mirror) copyOf(q query) *mirrored {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.copies[q] == nil {
		own := &mirrored{query: q, client: m.client, store: cache.NewStore(cache.MetaNamespaceKeyFunc), tried: make(chan struct{})}
		own.markTried = sync.OnceFunc(func() { close(own.tried) })
		m.copies[q] = own
		go own.run(m.ctx)
	}
	return m.copies[q]
}

func (m *mirrored) failure() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.err
}

func (m *mirrored) setFailure(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.err = err
	m.markTried()
}

// run has its own pauses, as a reflector's grow to 30 s and heed no Retry-After.
func (m *mirrored) run(ctx context.Context) {
	source := &cache.ListWatch{ListWithContextFunc: m.list, WatchFuncWithContext: m.watch}
	reflector := cache.NewReflector(cache.ToListWatcherWithWatchListSemantics(source, m), &entry{}, &replacing{Store: m.store, done: m.setFailure}, 0)
	for backoff := firstPause; ctx.Err() == nil; {
		_ = reflector.ListAndWatchWithContext(ctx) // list and watch have noted why it ended
		pause := firstPause
		switch err := m.failure(); {
		case hasStatus(err, http.StatusForbidden) || hasStatus(err, http.StatusNotFound):
			return
		case err != nil:
			pause = max(backoff, RetryAfter(err))
			backoff = min(2*backoff, longestPause)
		case m.mustPoll:
			pause = max(pollPause, 3*m.listTook) // a large cluster is spared
		default:
			backoff = firstPause
		}
		sleep(ctx, pause)
	}
}

// IsWatchListSemanticsUnSupported has the reflector begin with a list, which every release and role allows.
func (*mirrored) IsWatchListSemanticsUnSupported() bool { return true }

func (m *mirrored) list(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
	began := time.Now()
	listed, err := m.client.fetch(ctx, m.query)
	m.listTook = time.Since(began)
	if err != nil {
		m.setFailure(err)
	}
	return listed, err
}

func (m *mirrored) watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	if m.mustPoll {
		return nil, errListAgain
	}
	watcher, err := m.client.watch(ctx, m.query, options)
	switch {
	case err == nil:
		return watcher, nil
	case hasStatus(err, http.StatusForbidden) || hasStatus(err, http.StatusMethodNotAllowed):
		m.mustPoll = true
	case !hasStatus(err, http.StatusGone):
		m.setFailure(err)
	}
	return nil, errListAgain
}

// replacing says when a list has been stored.
type replacing struct {
	cache.Store
	done func(error)
}

func (r *replacing) Replace(items []any, version string) error {
	err := r.Store.Replace(items, version)
	r.done(err)
	return err
}
