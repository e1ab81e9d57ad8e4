package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/result"
)

const (
	pollInterval = 2 * time.Second
	// idleAfter outlasts the pause between a drain's tries, and the poll that would show the next one.
	idleAfter = sim.DrainRetry*time.Second + pollInterval + time.Second
	// stuckAfter is how long something may look stuck before that counts.
	stuckAfter = 2 * time.Minute
	// mostFailedReads is how many readings in a row may fail, as they do while an API server restarts.
	mostFailedReads = 3
)

// watcher remembers what it last said of each item, and since when that holds.
type watcher map[result.Object]observation

type observation struct {
	summary string
	since   time.Time
}

// watch reads the cluster again and again, until nothing moves any more or something is stuck.
func (a *app) watch(ctx context.Context, s *commonFlags, options rollcast.StatusOptions, status *result.Status, timeout time.Duration) (_ *result.Status, timedOut bool, err error) {
	a.progress.stop()
	log := a.streams.Out
	if s.output.value != "text" {
		log = a.streams.Err
	}
	w := watcher{}
	began := time.Now()
	took := time.Duration(0)
	failures := 0
	for printed := false; ; {
		changed, over := w.observe(status.Items, time.Now())
		if over {
			if printed {
				_, err = fmt.Fprintln(log)
			}
			return status, false, err
		}
		printed = printed || len(changed) > 0
		for _, item := range changed {
			if err := text.StatusLine(log, status.At, item, text.Options{Colour: a.usesColour(s.colour, log)}); err != nil {
				return nil, false, err
			}
		}
		pause := max(pollInterval, 3*took) // a large cluster is spared
		if left := timeout - time.Since(began); timeout > 0 && left <= 0 {
			a.notify(fmt.Sprintf("it has not finished within --timeout %s", timeout))
			return status, true, nil
		} else if timeout > 0 {
			pause = min(pause, left)
		}
		select {
		case <-ctx.Done():
			return nil, false, ctx.Err()
		case <-time.After(pause):
		}
		asked := time.Now()
		next, err := s.statusNow(ctx, options)
		took = time.Since(asked)
		switch {
		case err == nil && len(next.Unread) <= len(status.Unread):
			status = next
			failures = 0
		case failures+1 == mostFailedReads || ctx.Err() != nil:
			return next, false, err
		default:
			failures++
			took = 0
		}
	}
}

// observe returns the items that have changed, and whether there is nothing more to wait for.
func (w watcher) observe(items []result.InFlight, now time.Time) (changed []result.InFlight, over bool) {
	over = true
	for _, item := range items {
		summary := fmt.Sprint(item.State, item.Idle, item.Replicas, item.Updated, item.Available)
		if w[item.Object].summary != summary {
			w[item.Object] = observation{summary, now}
			changed = append(changed, item)
		}
		lasted := now.Sub(w[item.Object].since)
		if item.State == result.StateStuck && (!item.Provisional || lasted >= stuckAfter) {
			return changed, true
		}
		over = over && item.Idle && lasted >= idleAfter
	}
	return changed, over
}
