package status

import (
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

const (
	exitKilled, exitTerminated = 137, 143
	// exitGoRuntime is what a Go program with no handler gives for SIGTERM, which cannot kill a PID 1. A panic gives it too.
	exitGoRuntime = 2
	// longLife is when the kubelet forgets its back-off: an exit after that is not part of a loop.
	longLife = 600
	// eventBurst is how many events the kubelet sends about one pod before it drops most of them.
	eventBurst = 25
	// ageSlack covers timestamps in whole seconds and the runtime's own delay.
	ageSlack = 2
)

// lastExit is the last end of one container's process.
type lastExit struct {
	*manifest.Exit
	pod       *cluster.Pod
	container *manifest.Container
	status    *manifest.ContainerStatus
}

func (d lastExit) subject() string {
	if len(d.pod.Template.Containers) == 1 {
		return "pod " + d.pod.Name
	}
	return fmt.Sprintf("container %q of pod %s", d.container.Name, d.pod.Name)
}

func (d lastExit) record() string {
	often := words.Plural(d.status.Exits, "once,", fmt.Sprintf("%d times, last", d.status.Exits))
	return fmt.Sprintf("It has ended %s with exit code %d at an age of %s.", often, d.Code, words.Seconds(d.Age()))
}

// mayBeKilled reports whether the exit code is one that SIGTERM or SIGKILL usually gives.
func (d lastExit) mayBeKilled() bool {
	return d.Code == 0 || d.Code == exitKilled || d.Code == exitTerminated || d.Code == exitGoRuntime
}

func (d lastExit) lastLog() string {
	return kubectl(&d.pod.Object, "logs %s -c %s --previous", d.pod.Name, d.container.Name)
}

// dying finds a container that keeps ending, or returns nil. Some pods of its revision may have got ready.
func (j *Judge) dying(d lastExit, othersStarted bool) *trouble {
	running := !d.status.Running.IsZero()
	repeats := d.status.Exits > 1 && d.Age() < longLife
	switch t := j.probeKill(d); {
	case d.container.Role == manifest.Init && d.Code == 0, d.status.Ready && !repeats, running && j.outlived(d):
		return nil
	case d.Reason == "OOMKilled":
		return troubled(crashing, "%s runs out of memory after %s", d.subject(), words.Seconds(d.Age())).mayPass(!repeats).
			because("%s The reason is OOMKilled, so no probe is to blame.", d.record()).advise("Raise its memory limit, or find what takes the memory.")
	case t != nil && (repeats || !othersStarted):
		return t.mayPass(!repeats)
	case t != nil, running && !repeats:
		return nil
	}
	return j.crash(d).mayPass(!repeats)
}

// outlived reports whether the present process is past the age at which the last one ended.
func (j *Judge) outlived(d lastExit) bool {
	age := d.Age()
	if guard := kubelet.Guard(d.container); guard != nil { // a restart meets the probe's ticks at another phase
		age += float64(guard.Period.Value)
	}
	return j.since(d.status.Running) > 1.25*age+ageSlack
}

func (j *Judge) crash(d lastExit) *trouble {
	t := troubled(crashing, "%s exits with code %d after %s", d.subject(), d.Code, words.Seconds(d.Age()))
	if d.Reason == "StartError" || d.Reason == "ContainerCannotRun" {
		t.reason = fmt.Sprintf("the command of %s cannot be run", d.subject())
		return t.because("%s", clip(d.Message)).advise("Check its command and its image.")
	}
	t.because("%s", d.record())
	switch {
	case d.container.Startup == nil && d.container.Liveness == nil:
		t.because("It has no probe that could kill it.")
	case j.eventsCover(d):
		t.because("No Killing event of that time names a probe, so no probe ended it.")
	case !d.mayBeKilled():
		t.because("A probe's kill would give exit code 0, 137 or 143, or 2 from a Go program.")
	default:
		t.because("That is not the age at which a probe kills a start.")
	}
	return t.advise("Read its last log: %s.", d.lastLog())
}

// probeKill returns nil unless a probe ended the process. Age alone misleads, as a crash can fall in the same window.
func (j *Judge) probeKill(d lastExit) *trouble {
	probe, event := j.namedProbe(d)
	if probe == nil {
		probe = kubelet.Guard(d.container)
	}
	if probe == nil {
		return nil
	}
	early, late := kubelet.KillWindow(probe)
	stop := j.kubelet(d.pod.App).ProbeStop(d.container, probe, kubelet.Typical)
	from := early + stop.Sigterm
	to := late + stop.Sigkill
	if d.Code == exitKilled {
		from = early + stop.Sigkill
	}
	if d.Code == exitGoRuntime && event == nil { // the runtime exits at once, so a later end is a crash
		to = late + stop.Sigterm
	}
	fits := from-ageSlack <= d.Age() && d.Age() <= to+ageSlack
	switch witnessed := event != nil && !event.Last.Before(d.Started); {
	case witnessed && d.Age() > to+ageSlack && probe == kubelet.Guard(d.container):
		t := troubled(crashing, "%s starts, and then fails its %s probe after %s", d.subject(), probe.Name, words.Seconds(d.Age()))
		return j.cite(t, event).because("%s A start would be killed by %s, so the probe had passed.", d.record(), words.Seconds(late)).
			advise("Look for a hang or an overload: %s. A startup probe will not help.", d.lastLog())
	case witnessed:
	case !fits || !d.mayBeKilled() || event == nil && j.eventsCover(d):
		return nil
	}
	t := troubled(probeKillsStart, "the %s probe kills %s before it has started", probe.Name, d.subject())
	j.cite(t, event).because("%s", d.record())
	window := fmt.Sprintf("The probe (delay %ds, %s %ds apart) kills at %s", probe.Delay.Value,
		words.Count(probe.Failures.Value, "failure"), probe.Period.Value, words.Between(early, late))
	switch {
	case probe != kubelet.Guard(d.container):
		t.because("%s after the startup probe has passed.", window)
	case event != nil:
		t.because("%s, and a restart gets no longer.", window)
	default:
		t.because("%s, and stopping takes up to %s. No event records the kill, but the exit code and the age both fit it.", window, words.Seconds(stop.Sigkill))
	}
	if d.Code == exitGoRuntime && event == nil {
		t.because("A Go program with no handler for SIGTERM exits with 2. So does a panic, which would show in %s.", d.lastLog())
	}
	j.cite(t, latest(j.eventsOf(&d.pod.Object), func(e *manifest.Event) bool {
		return e.Container == d.container.Name && strings.HasPrefix(strings.ToLower(e.Message), probe.Name+" probe")
	}))
	advice := "add a startup probe that allows the slowest real start"
	if d.container.Startup != nil {
		advice = "raise the startup probe's failureThreshold"
	}
	return t.advise("If the application only needs longer, %s. If it can never pass, check the probe's path and port.", advice)
}

// namedProbe finds the probe that the container's last Killing event blames. Both are nil if there is none.
func (j *Judge) namedProbe(d lastExit) (*manifest.Probe, *manifest.Event) {
	event := latest(j.eventsOf(&d.pod.Object), func(e *manifest.Event) bool {
		return e.Reason == "Killing" && e.Container == d.container.Name && strings.Contains(e.Message, " probe")
	})
	for _, probe := range d.container.Probes() {
		if event != nil && strings.Contains(event.Message, "failed "+probe.Name+" probe") {
			return probe, event
		}
	}
	return nil, nil
}

// eventsCover reports whether a probe's kill would have left an event in the input.
func (j *Judge) eventsCover(d lastExit) bool {
	started := j.lastEvent(&d.pod.Object, d.container.Name, "Started")
	sent := 0
	for _, e := range j.eventsOf(&d.pod.Object) {
		sent += e.Count
	}
	return started != nil && (!started.Last.Before(d.Finished) || sent < eventBurst && started.Last.Sub(d.Started).Seconds() >= -ageSlack)
}
