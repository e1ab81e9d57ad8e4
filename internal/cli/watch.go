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
	// doubtFor is how long something may look stuck before that counts.
	doubtFor = 2 * time.Minute
	// mostMisses is how many readings in a row may fail, as they do while an API server restarts.
	mostMisses = 3
)

// watcher remembers what it last said of each item, and since when that holds.
type watcher map[result.Object]remark

type remark struct {
	gist  string
	since time.Time
}

// watch reads the cluster again and again, until nothing moves any more or something is stuck.
func (a *app) watch(ctx context.Context, s *shared, options rollcast.StatusOptions, status *result.Status, timeout time.Duration) (_ *result.Status, timedOut bool, err error) {
	a.progress.stop()
	log := a.Out
	if s.output.value != "text" {
		log = a.Err
	}
	w, began, took, misses := watcher{}, time.Now(), time.Duration(0), 0
	for spoke := false; ; {
		news, over := w.see(status.Items, time.Now())
		if over {
			if spoke {
				_, err = fmt.Fprintln(log)
			}
			return status, false, err
		}
		spoke = spoke || len(news) > 0
		for _, item := range news {
			if err := text.StatusLine(log, status.At, item, text.Options{Colour: a.usesColour(s.colour, log)}); err != nil {
				return nil, false, err
			}
		}
		pause := max(pollInterval, 3*took) // a large cluster is spared
		if left := timeout - time.Since(began); timeout > 0 && left <= 0 {
			a.complain(fmt.Sprintf("it has not finished within --timeout %s", timeout))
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
		switch took = time.Since(asked); {
		case err == nil && len(next.Unread) <= len(status.Unread):
			status, misses = next, 0
		case misses+1 == mostMisses || ctx.Err() != nil:
			return next, false, err
		default:
			misses, took = misses+1, 0
		}
	}
}

// see returns the items that have changed, and whether there is nothing more to wait for.
func (w watcher) see(items []result.InFlight, now time.Time) (news []result.InFlight, over bool) {
	over = true
	for _, item := range items {
		gist := fmt.Sprint(item.State, item.Idle, item.Replicas, item.Updated, item.Available)
		if w[item.Object].gist != gist {
			w[item.Object], news = remark{gist, now}, append(news, item)
		}
		lasted := now.Sub(w[item.Object].since)
		if item.State == result.StateStuck && (!item.Provisional || lasted >= doubtFor) {
			return news, true
		}
		over = over && item.Idle && lasted >= idleAfter
	}
	return news, over
}
