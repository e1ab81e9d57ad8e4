package engine

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/numbered"
)

// The controller manager gives each controller's client 20 requests a second after a burst of 30.
const (
	requestsPerSecond = 20
	requestBurst      = 30
)

// Client is one controller's connection to the API server. All its workloads share one token bucket.
type Client struct {
	run *Run
	// fullAt is when the bucket will be full again.
	fullAt float64
}

// Client returns a controller's client.
func (r *Run) Client(controller manifest.Controller) *Client {
	client := numbered.At(&r.clients, int(controller))
	if *client == nil {
		*client = &Client{run: r}
	}
	return *client
}

// Reserve takes a token, and returns when a request that waits for so many round trips takes effect.
func (c *Client) Reserve(roundTrips float64) float64 {
	now := c.run.Clock.Now
	c.fullAt = max(c.fullAt, now) + 1.0/requestsPerSecond
	tokenAt := c.fullAt - float64(requestBurst)/requestsPerSecond
	return max(tokenAt, now+roundTrips*c.run.Delays.Request)
}

// Send makes a request, and runs the action when it takes effect.
func (c *Client) Send(action func()) { c.run.Clock.At(c.Reserve(1), action) }
