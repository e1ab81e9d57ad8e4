package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// progress keeps one line on a terminal up to date, once the work has taken over a second.
type progress struct {
	// out is nil when there is no terminal.
	out io.Writer

	mu       sync.Mutex
	activity string
	since    time.Time
	timer    *time.Timer
	visible  bool
}

const (
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// set starts the display if it has not started.
func (p *progress) set(activity string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.activity = activity
	if p.out != nil && p.timer == nil {
		p.since = time.Now()
		p.timer = time.AfterFunc(progressDelay, p.draw)
	}
}

func (p *progress) simulating(done float64) { p.set(fmt.Sprintf("simulating, %.0f%%", 100*done)) }

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.out != nil {
		_, _ = fmt.Fprintf(p.out, "%srollcast: %s (%.0fs)", eraseLine, p.activity, time.Since(p.since).Seconds()) // only a courtesy
		p.visible = true
		p.timer.Reset(progressInterval)
	}
}

// stop erases the line for good.
func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.visible {
		_, _ = io.WriteString(p.out, eraseLine)
	}
	p.out = nil
	p.visible = false
}
