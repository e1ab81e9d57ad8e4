package manifest

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"
)

const (
	defaultPeriod   = 10
	defaultTimeout  = 1
	defaultFailures = 3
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
	At    Place
	Role  Role
	Image Field[string]
	// Settings are its command, its args and its env entries, the last written NAME=value.
	Settings []Field[string]
	Ports    []Port
	// Each probe and hook is nil when there is none.
	Startup, Liveness, Readiness *Probe
	PostStart, PreStop           *Hook
	// Lifecycle is where the hooks are or would be.
	Lifecycle Place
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
	Host Field[int]
}

// Probe is a startup, liveness or readiness probe, with its defaults applied.
type Probe struct {
	At Place
	// Name is startup, liveness or readiness.
	Name string
	Action
	Delay, Period, Timeout, Failures, Successes Field[int]
	// Grace replaces the pod's grace period when this probe kills, if it is Written.
	Grace Field[int]
}

// Action is what a probe or hook does.
type Action struct {
	// Handlers are the places of exec, httpGet and the like. A valid action has exactly one.
	Handlers []Place
	Command  Field[[]string]
	Port     Field[intstr.IntOrString]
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
	At Place
	Action
	// Seconds is the length of a sleep action.
	Seconds Field[int]
}

func (d decoder) container(c cursor, role Role, hostNetwork bool) *Container {
	lifecycle, restart := c.get("lifecycle"), c.get("restartPolicy")
	if role == Init && restart.text() == "Always" &&
		d.gated(restart, d.version.HasSidecars(), "this is a plain init container, and the pod waits for it to exit") {
		role = Sidecar
	}
	container := &Container{
		Name: c.get("name").text(), At: c.get("name").place(), Role: role, Image: c.get("image").textOr(""),
		Startup: d.probe(c, "startup"), Liveness: d.probe(c, "liveness"), Readiness: d.probe(c, "readiness"),
		PostStart: d.hook(lifecycle.get("postStart")), PreStop: d.hook(lifecycle.get("preStop")),
		Lifecycle: lifecycle.place(),
	}
	container.At.Path = c.path.String()
	for _, key := range []string{"command", "args"} {
		for word := range c.get(key).items() {
			container.Settings = append(container.Settings, word.textOr(""))
		}
	}
	for env := range c.get("env").items() {
		value := env.get("value").textOr("")
		value.Value = env.get("name").text() + "=" + value.Value
		container.Settings = append(container.Settings, value)
	}
	for port := range c.get("ports").items() {
		number, host := port.get("containerPort").intOr(0), port.get("hostPort").intOr(0)
		if hostNetwork && host.Value == 0 {
			host = number
		}
		container.Ports = append(container.Ports, Port{
			Name: port.get("name").text(), Protocol: port.get("protocol").textOr("TCP").Value,
			HostIP: port.get("hostIP").text(), Number: number.Value, Host: host,
		})
	}
	return container
}

func (d decoder) probe(container cursor, name string) *Probe {
	c := container.get(name + "Probe")
	if typeOf(c.node) != mappingType && !c.isPlaceholder() {
		return nil
	}
	// Zero takes the default. So does a negative value, once it has been reported.
	timing := func(key string, fallback int) Field[int] {
		field := c.get(key).intOr(fallback)
		d.object.notNegative(field)
		if field.Value <= 0 {
			field.Value, field.Written = fallback, field.Written && field.Value == fallback
		}
		return field
	}
	probe := &Probe{
		At: c.place(), Name: name, Action: decodeAction(c, "exec", "httpGet", "tcpSocket", "grpc"),
		Delay: timing("initialDelaySeconds", 0), Period: timing("periodSeconds", defaultPeriod),
		Timeout:  timing("timeoutSeconds", defaultTimeout),
		Failures: timing("failureThreshold", defaultFailures), Successes: timing("successThreshold", 1),
	}
	if grace := c.get("terminationGracePeriodSeconds"); d.gated(grace, d.version.hasProbeGrace(), "the pod's grace period applies") {
		probe.Grace = grace.intOr(0)
	}
	return probe
}

func (d decoder) hook(c cursor) *Hook {
	if c.isPlaceholder() {
		return &Hook{At: c.place()}
	}
	if typeOf(c.node) != mappingType {
		return nil
	}
	if !d.gated(c.get("sleep"), d.version.HasSleepAction(), "the hook is left without a handler") {
		return &Hook{At: c.place(), Action: decodeAction(c, "exec", "httpGet", "tcpSocket")}
	}
	return &Hook{
		At: c.place(), Action: decodeAction(c, "exec", "httpGet", "tcpSocket", "sleep"),
		Seconds: c.get("sleep", "seconds").intOr(0),
	}
}

func decodeAction(c cursor, handlers ...string) Action {
	var action Action
	for _, key := range handlers {
		handler := c.get(key)
		if !handler.written() {
			continue
		}
		if action.Handlers = append(action.Handlers, handler.place()); len(action.Handlers) > 1 {
			continue
		}
		switch action.Check = fingerprint(handler.node); key {
		case "exec":
			command := handler.get("command")
			action.Command = Field[[]string]{command.texts(), command.place()}
		case "httpGet", "tcpSocket", "grpc":
			action.Port = handler.get("port").port()
		}
	}
	return action
}

func (c cursor) port() Field[intstr.IntOrString] {
	if c.isPlaceholder() { // as a number, so that it is not looked for among the container's names
		return Field[intstr.IntOrString]{intstr.FromInt32(0), c.place()}
	}
	if typeOf(c.node) == stringType {
		return Field[intstr.IntOrString]{intstr.FromString(c.text()), c.place()}
	}
	number, _ := wholeNumber(c.text(), 32) // 0, which is no port, when it cannot be read
	return Field[intstr.IntOrString]{intstr.FromInt32(int32(number)), c.place()}
}

// DefaultProbe is a working probe with the default timings.
func DefaultProbe(name string, at Place) *Probe {
	field := func(key string, value int) Field[int] { return Field[int]{value, at.Child(key)} }
	return &Probe{
		At: at, Name: name, Action: Action{Handlers: []Place{at.Child("exec")}, Command: Field[[]string]{Value: []string{"true"}}},
		Delay: field("initialDelaySeconds", 0), Period: field("periodSeconds", defaultPeriod), Timeout: field("timeoutSeconds", defaultTimeout),
		Failures: field("failureThreshold", defaultFailures), Successes: field("successThreshold", 1),
	}
}
