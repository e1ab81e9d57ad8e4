package engine

import "math"

// A work queue retries a failed item after 5 ms, and doubles that with every failure up to 1000 s.
const (
	firstRetry   = 0.005
	longestRetry = 1000
)

// Backoff is the retry timer of a controller whose pod was refused. Retries that could only fail
// again are counted rather than played, so that a refusal that lasts for ever still lets the run end.
type Backoff struct {
	pods     *Replicas
	retry    func()
	failures int
	// due is the next retry, or 0 if the last attempt succeeded.
	due float64
	// scheduled is set while that retry is on the clock.
	scheduled bool
}

// NewBackoff takes the action that tries again.
func (r *Replicas) NewBackoff(retry func()) *Backoff { return &Backoff{pods: r, retry: retry} }

// Failed notes a refusal.
func (b *Backoff) Failed() {
	run := b.pods.run
	now := run.Clock.Now
	b.skipTo(now)
	// The queue keeps the earlier of two times for one item.
	if next := now + b.delay(); b.due <= now || next < b.due {
		b.due = next
	}
	b.failures++
	if !b.pods.Refused() {
		b.playNextRetry() // another of its requests has just gone through
		return
	}
	if run.refused == nil {
		run.refused = map[any][]*Backoff{}
	}
	awaited := b.pods.refusal.awaits()
	run.refused[awaited] = append(Without(run.refused[awaited], b), b)
}

// Succeeded forgets the failures.
func (b *Backoff) Succeeded() {
	b.failures = 0
	b.due = 0
}

func (b *Backoff) delay() float64 {
	const beyondLongest = 20
	return min(math.Ldexp(firstRetry, min(b.failures, beyondLongest)), longestRetry)
}

// skipTo counts the retries that have failed unseen.
func (b *Backoff) skipTo(now float64) {
	for b.due > 0 && b.due < now {
		if b.delay() == longestRetry {
			b.due += longestRetry * math.Ceil((now-b.due)/longestRetry)
			return
		}
		b.due += b.delay()
		b.failures++
	}
}

// playNextRetry is for when it might succeed.
func (b *Backoff) playNextRetry() {
	clock := b.pods.run.Clock
	b.skipTo(clock.Now)
	if b.scheduled || b.due == 0 {
		return
	}
	b.scheduled = true
	clock.At(b.due, func() {
		b.scheduled = false
		b.retry()
	})
}
