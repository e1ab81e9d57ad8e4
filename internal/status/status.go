// Package status judges what is in flight in a cluster: slow or stuck, and why. Only evidence makes
// something stuck for certain; the simulator gives the time left.
package status

import (
	"fmt"
	"time"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/result"
)

// The causes.
const (
	probeKillsStart  = "probe-kills-start"
	crashing         = "crashing"
	imagePull        = "image-pull"
	unschedulable    = "unschedulable"
	quota            = "quota"
	neverReady       = "never-ready"
	paused           = "paused"
	aborted          = "aborted"
	statefulSetWaits = "statefulset-waits"
	budgetRefuses    = "budget-refuses"
	refused          = "refused"
	cannotStart      = "cannot-start"
	stuckTerminating = "stuck-terminating"
	doNotDisrupt     = "do-not-disrupt"
)

// freshFor is the age in seconds up to which a fault may be a passing one, such as a registry's hiccup.
const freshFor = 20

// Judge looks at one cluster at one moment.
type Judge struct {
	cluster *cluster.Cluster
	Now     time.Time
	sim     *sim.Simulator
	events  map[result.Object][]*manifest.Event
	stages  map[*cluster.Pod]sim.Moment
}

// New looks at the cluster as of when it was read.
func New(c *cluster.Cluster, simulator *sim.Simulator) *Judge {
	j := &Judge{cluster: c, Now: c.Now(), sim: simulator, events: map[result.Object][]*manifest.Event{}}
	j.stages = map[*cluster.Pod]sim.Moment{}
	for _, e := range c.Set.Events {
		j.events[e.About] = append(j.events[e.About], e)
	}
	return j
}

// since is 0 for a time that is not known.
func (j *Judge) since(t time.Time) float64 {
	if t.IsZero() {
		return 0
	}
	return max(j.Now.Sub(t).Seconds(), 0)
}

func (j *Judge) kubelet(app cluster.App) kubelet.Pod {
	return kubelet.PodOn(j.cluster, app)
}

// trouble is why something does not move.
type trouble struct {
	cause, podCause string
	// reason is a clause: no capital and no full stop.
	reason      string
	evidence    []string
	remedy      string
	provisional bool
}

func troubled(cause, format string, args ...any) *trouble {
	return &trouble{cause: cause, reason: fmt.Sprintf(format, args...)}
}

func (t *trouble) because(format string, args ...any) *trouble {
	t.evidence = append(t.evidence, fmt.Sprintf(format, args...))
	return t
}

func (t *trouble) advise(format string, args ...any) *trouble {
	t.remedy = fmt.Sprintf(format, args...)
	return t
}

func (t *trouble) mayPass(provisional bool) *trouble {
	t.provisional = t.provisional || provisional
	return t
}

func (t *trouble) report(item *result.InFlight) {
	item.State = result.StateStuck
	item.Cause = &t.cause
	item.PodCause = t.podCause
	item.Reason = t.reason
	item.Evidence = append(item.Evidence, t.evidence...)
	item.Remedy = t.remedy
	item.Provisional = t.provisional
}

func itemFor(o *manifest.Object) *result.InFlight {
	return &result.InFlight{Object: o.Ref(), Position: o.At.Position(), State: result.StateProgressing, Evidence: []string{}}
}

// kubectl writes a command about an object.
func kubectl(o *manifest.Object, format string, args ...any) string {
	command := "kubectl " + fmt.Sprintf(format, args...)
	if o.Namespace != "" {
		command += " -n " + o.Namespace
	}
	return "`" + command + "`"
}
