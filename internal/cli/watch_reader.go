package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/live"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// reader keeps the last status that was read whole, and tells the user while that is stale.
type reader struct {
	app        *app
	flags      *commonFlags
	options    rollcast.StatusOptions
	hasTimeout bool

	// last is nil until there has been one. ReadAt is its time, or that of the start.
	last   *result.Status
	readAt time.Time
	// mu guards trouble, which is why the last reading failed.
	mu      sync.Mutex
	trouble error
}

var errSlow = errors.New("the server is slow to answer")

// read returns an error only if the watch cannot go on.
func (r *reader) read(ctx context.Context) (isFresh bool, pause time.Duration, err error) {
	began := time.Now()
	last := r.last
	slow := time.AfterFunc(staleAfter, func() {
		if last != nil { // a first reading of a large cluster is slow by right
			r.noteTrouble(last, errSlow)
		}
	})
	err = r.flags.readCluster(ctx)
	slow.Stop()
	var status *result.Status
	if err == nil {
		status, err = r.flags.status(ctx, r.options)
	}
	if err == nil {
		err = failedList(r.flags.options.Cluster)
	}
	switch {
	case ctx.Err() != nil:
		return false, 0, nil //nolint:nilerr // the caller sees the context end, and says why
	case err == nil:
		r.noteRecovery()
		r.last = status
		r.readAt = time.Now()
		return true, max(pollInterval, min(3*time.Since(began), longestSilence)), nil
	case !live.MayPass(err):
		return false, 0, err
	}
	patience := longestOutage
	if r.last == nil {
		patience = longestSilence
	}
	if !r.hasTimeout && time.Since(r.readAt) > patience {
		return false, 0, fmt.Errorf("gave up after %s without a whole answer: %w", words.Seconds(patience.Seconds()), err)
	}
	r.noteTrouble(r.last, err)
	return false, max(pollInterval, live.RetryAfter(err)), nil
}

// failedList is the error of a kind that may yet be listed. Any other is reported as unread.
func failedList(cluster *rollcast.Cluster) error {
	for _, file := range cluster.Files {
		if live.MayPass(file.Err) {
			return fmt.Errorf("%s: %w", file.Name, file.Err)
		}
	}
	return nil
}

func (r *reader) noteTrouble(last *result.Status, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.trouble != nil:
	case last == nil:
		r.app.notify("no whole answer yet, still trying: " + err.Error())
	default:
		r.app.notify(fmt.Sprintf("the data is stale, from %s; still trying: %v", last.At.UTC().Format(time.TimeOnly), err))
	}
	r.trouble = err
}

func (r *reader) noteRecovery() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.trouble != nil && r.last != nil {
		r.app.notify("the data is up to date again")
	}
	r.trouble = nil
}

// atTimeout gives the last status, and says so if that is stale.
func (r *reader) atTimeout(ctx context.Context, timeout time.Duration) (_ *result.Status, timedOut bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case !errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, false, ctx.Err()
	case r.last == nil:
		return nil, false, fmt.Errorf("no whole answer within --timeout %s: %w", timeout, cmp.Or(r.trouble, errSlow))
	case r.trouble != nil:
		r.last.Unread = append(r.last.Unread, result.Unread{
			File:   r.last.Input.Cluster + words.Live,
			Reason: fmt.Sprintf("this status is %s old: %v", words.Seconds(time.Since(r.readAt).Round(time.Second).Seconds()), r.trouble),
			Remedy: "try again, or check the server with kubectl",
		})
	}
	r.app.notify(fmt.Sprintf("it has not finished within --timeout %s", timeout))
	return r.last, true, nil
}
