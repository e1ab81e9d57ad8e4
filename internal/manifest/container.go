package manifest

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/shell"
)

// A probe's default timings.
const (
	DefaultPeriod   = 10
	DefaultTimeout  = 1
	DefaultFailures = 3
)

// Role is a container's part in its pod.
type Role string

// The roles.
const (
	Init    Role = "init"
	Sidecar Role = "sidecar"
	Regular Role = "container"
)

// Container is one container of a pod.
type Container struct {
	Name  string
	At    document.Place
	Role  Role
	Image document.Field[string]
	// settings are its command, its args and its env entries, the last written NAME=value. Shows asks about them.
	settings []document.Field[string]
	// commandWords counts those of the command and the args.
	commandWords int
	Entry        Entry
	Ports        []Port
	Breaches     Breaches
	// Requests include the limits that stand in for a request that is left out.
	Requests Resources
	Limits   Resources
	// Each probe and hook is nil when there is none.
	Startup, Liveness, Readiness *Probe
	PostStart, PreStop           *Hook
	// Lifecycle is where the hooks are or would be.
	Lifecycle document.Place
	// Unshown are the keys that the input says nothing of, and HidesPortNames is set if it may have ports of any name.
	Unshown        []string
	HidesPortNames bool
}

// ProbedForReady reports whether a probe has to pass before the container counts as ready.
func (c *Container) ProbedForReady() bool { return c.Startup != nil || c.Readiness != nil }

// Probes lists the probes that the container has.
func (c *Container) Probes() []*Probe {
	var probes []*Probe
	for _, probe := range []*Probe{c.Startup, c.Liveness, c.Readiness} {
		if probe != nil {
			probes = append(probes, probe)
		}
	}
	return probes
}

// Declares reports whether the container has a port of that name or number.
func (c *Container) Declares(port intstr.IntOrString) bool {
	return slices.ContainsFunc(c.Ports, func(own Port) bool {
		return port.Type == intstr.String && own.Name == port.StrVal || port.Type == intstr.Int && own.Number == port.IntValue()
	})
}

// Repository is the image without its tag or digest.
func (c *Container) Repository() string {
	name, _, _ := strings.Cut(c.Image.Value, "@")
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, '/') {
		return name[:colon]
	}
	return name
}

// Port is a port that a container declares.
type Port struct {
	Name, Protocol, HostIP string
	Number                 int
	// Host is the port held on the node, or 0.
	Host document.Field[int]
}

// Probe is a startup, liveness or readiness probe, with its defaults applied.
type Probe struct {
	At document.Place
	// Name is startup, liveness or readiness.
	Name string
	Action
	Delay, Period, Timeout, Failures, Successes document.Field[int]
	// Grace replaces the pod's grace period when this probe kills, if it is Written.
	Grace document.Field[int]
}

// Action is what a probe or hook does.
type Action struct {
	// Handlers are the places of exec, httpGet and the like. A valid action has exactly one.
	Handlers []document.Place
	Command  document.Field[[]string]
	Port     document.Field[intstr.IntOrString]
	// Path is an httpGet's, and Script what a hook's Command does.
	Path   document.Field[string]
	Script shell.Hook
	// HasScheme is set if an httpGet says which. A server fills in HTTP, which then counts as said.
	HasScheme bool
	// Check is the same for two actions that do the same.
	Check uint64
}

// Handler is the key of the handler in force, or empty.
func (a Action) Handler() string {
	if len(a.Handlers) == 0 {
		return ""
	}
	return a.Handlers[0].Key()
}

// Hook is a postStart or preStop hook.
type Hook struct {
	At document.Place
	Action
	// Seconds is the length of a sleep action.
	Seconds document.Field[int]
}

func (d decoder) container(c document.Cursor, role Role, hostNetwork bool) *Container {
	lifecycle := c.Get("lifecycle")
	restart := c.Get("restartPolicy")
	if role == Init && restart.Text() == "Always" &&
		d.gated(restart, Sidecars) {
		role = Sidecar
	}
	container := &Container{
		Name: c.Get("name").Text(), At: c.Get("name").Place(), Role: role, Image: c.Get("image").TextOr(""),
		Startup: d.probe(c, "startup"), Liveness: d.probe(c, "liveness"), Readiness: d.probe(c, "readiness"),
		PostStart: d.hook(lifecycle.Get("postStart")), PreStop: d.hook(lifecycle.Get("preStop")),
		Lifecycle: lifecycle.Place(),
	}
	container.Requests, container.Limits = decodeRequirements(c.Get("resources"))
	container.At.Path = c.Path()
	container.settings, container.commandWords = decodeSettings(c)
	container.Entry = container.entry(c.Get("command").Written())
	for port := range c.Get("ports").Items() {
		number := port.Get("containerPort").IntOr(0)
		host := port.Get("hostPort").IntOr(0)
		if hostNetwork && host.Value == 0 {
			host = number
		}
		container.Ports = append(container.Ports, Port{
			Name: port.Get("name").Text(), Protocol: port.Get("protocol").TextOr("TCP").Value,
			HostIP: port.Get("hostIP").Text(), Number: number.Value, Host: host,
		})
	}
	if d.object.Partial != nil {
		container.standInForUnshown(c, d.object.IsDescribed())
	}
	return container
}

func (c *Container) standInForUnshown(at document.Cursor, isDescribed bool) {
	c.Unshown = at.UnshownKeys()
	hasName := func(port Port) bool { return port.Name != "" }
	c.HidesPortNames = at.Get("ports").IsUnshown() || isDescribed && !slices.ContainsFunc(c.Ports, hasName) // as an older kubectl does
	if readiness := at.Get("readinessProbe"); readiness.IsUnshown() && c.Role == Regular {
		c.Readiness = DefaultProbe("readiness", readiness.Place())
	}
}

func (d decoder) probe(container document.Cursor, name string) *Probe {
	c := container.Get(name + "Probe")
	if c.Type() != document.MappingType && !c.IsPlaceholder() {
		return nil
	}
	// Zero takes the default. So does a negative value, once it has been reported.
	timing := func(key string, fallback int) document.Field[int] {
		field := c.Get(key).IntOr(fallback)
		d.object.RejectNegative(field)
		if field.Value <= 0 {
			field.Written = field.Written && field.Value == fallback
			field.Value = fallback
		}
		return field
	}
	probe := &Probe{
		At: c.Place(), Name: name, Action: decodeAction(c, "exec", "httpGet", "tcpSocket", "grpc"),
		Delay: timing("initialDelaySeconds", 0), Period: timing("periodSeconds", DefaultPeriod),
		Timeout:  timing("timeoutSeconds", DefaultTimeout),
		Failures: timing("failureThreshold", DefaultFailures), Successes: timing("successThreshold", 1),
	}
	if grace := c.Get("terminationGracePeriodSeconds"); d.gated(grace, probeGrace) {
		probe.Grace = grace.IntOr(0)
	}
	return probe
}

func (d decoder) hook(c document.Cursor) *Hook {
	if c.IsPlaceholder() {
		return &Hook{At: c.Place(), Action: Action{Script: shell.Hook{DoesMore: true}}}
	}
	if c.Type() != document.MappingType {
		return nil
	}
	hook := &Hook{At: c.Place()}
	if d.gated(c.Get("sleep"), SleepAction) {
		hook.Action = decodeAction(c, "exec", "httpGet", "tcpSocket", "sleep")
		hook.Seconds = c.Get("sleep", "seconds").IntOr(0)
	} else {
		hook.Action = decodeAction(c, "exec", "httpGet", "tcpSocket")
	}
	hook.Script = shell.ReadHook(hook.Command.Value)
	return hook
}

func decodeAction(c document.Cursor, handlers ...string) Action {
	var action Action
	for _, key := range handlers {
		handler := c.Get(key)
		if !handler.Written() {
			continue
		}
		action.Handlers = append(action.Handlers, handler.Place())
		if len(action.Handlers) > 1 {
			continue
		}
		action.Check = fingerprint(handler.Node)
		switch key {
		case "exec":
			command := handler.Get("command")
			action.Command = document.Field[[]string]{Value: command.Texts(), Place: command.Place()}
		case "httpGet", "tcpSocket", "grpc":
			action.Port = decodePort(handler.Get("port"))
			action.HasScheme = handler.Get("scheme").Written()
			if path := handler.Get("path"); path.Written() {
				action.Path = path.TextOr("")
			}
		}
	}
	return action
}

func decodePort(c document.Cursor) document.Field[intstr.IntOrString] {
	if c.IsPlaceholder() { // as a number, so that it is not looked for among the container's names
		return document.Field[intstr.IntOrString]{Value: intstr.FromInt32(0), Place: c.Place()}
	}
	if c.Type() == document.StringType {
		return document.Field[intstr.IntOrString]{Value: intstr.FromString(c.Text()), Place: c.Place()}
	}
	number, _ := document.WholeNumber(c.Text(), 32) // 0, which is no port, when it cannot be read
	return document.Field[intstr.IntOrString]{Value: intstr.FromInt32(int32(number)), Place: c.Place()}
}

// DefaultProbe is a working probe with the default timings.
func DefaultProbe(name string, at document.Place) *Probe {
	field := func(key string, value int) document.Field[int] {
		return document.Field[int]{Value: value, Place: at.Child(key)}
	}
	return &Probe{
		At: at, Name: name, Action: Action{Handlers: []document.Place{at.Child("exec")}, Command: document.Field[[]string]{Value: []string{"true"}}},
		Delay: field("initialDelaySeconds", 0), Period: field("periodSeconds", DefaultPeriod), Timeout: field("timeoutSeconds", DefaultTimeout),
		Failures: field("failureThreshold", DefaultFailures), Successes: field("successThreshold", 1),
	}
}
