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
	// Without --timeout, it rides out so long an outage, or waits so long for a first answer.
	longestOutage  = 5 * time.Minute
	longestSilence = 30 * time.Second
	// staleAfter is how long a reading may take before the user is told that the last one is old.
	staleAfter = 5 * time.Second
)

// watcher remembers what it last said of each item, and since when that holds.
type watcher map[result.Object]observation

type observation struct {
	summary string
	since   time.Time
}

// watch follows the cluster until nothing moves any more or something is stuck. It decides nothing on stale data.
func (a *app) watch(ctx context.Context, s *commonFlags, options rollcast.StatusOptions, timeout time.Duration) (_ *result.Status, timedOut bool, err error) {
	a.progress.stop()
	log := a.streams.Out
	if s.output.value != "text" {
		log = a.streams.Err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if timeout > 0 {
		ctx, stop = context.WithTimeout(ctx, timeout)
		defer stop()
	}
	s.live.client.Follow(ctx)
	r := &reader{app: a, flags: s, options: options, hasTimeout: timeout > 0, readAt: time.Now()}
	w := watcher{}
	for printed := false; ctx.Err() == nil; {
		isFresh, pause, err := r.read(ctx)
		if err != nil {
			return nil, false, err
		}
		var changed []result.InFlight
		over := false
		if isFresh {
			changed, over = w.observe(r.last.Items, time.Now())
		}
		if over {
			if printed {
				_, err = fmt.Fprintln(log)
			}
			return r.last, false, err
		}
		printed = printed || len(changed) > 0
		for _, item := range changed {
			if err := text.StatusLine(log, r.last, item, text.Options{Colour: a.usesColour(s.colour, log)}); err != nil {
				return nil, false, err
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
	return r.atTimeout(ctx, timeout)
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
