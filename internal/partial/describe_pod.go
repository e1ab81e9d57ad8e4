package partial

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/lazy"
)

var (
	probeLine   = lazy.Regexp(`^(\S+) (.*?) ?delay=(\d+)s timeout=(\d+)s period=(\d+)s #success(?:Threshold)?=(\d+) #failure(?:Threshold)?=(\d+)$`)
	httpAddress = lazy.Regexp(`^(https?)://(?:\[[^\]]*\]|[^:/]*):([\w-]+)(\S*)$`)
	otherPort   = lazy.Regexp(`:([\w-]+)(?: .*)?$`)
	portEntry   = lazy.Regexp(`(\d+)/(\w+)(?: \(([\w-]+)\))?`)
	toleration  = lazy.Regexp(`^([^=: ]*)(?:=([^: ]*))?(?::(\w+))?$`)
	spreadLine  = lazy.Regexp(`^(\S+):(\w+) when max skew (\d+) is exceeded(?: for selector (.*))?$`)
)

func describePod(spec *yaml.Node, pod *row, isBatch bool) {
	for _, lists := range [][2]string{{"initContainers", "Init Containers"}, {"containers", "Containers"}} {
		written := pod.find(lists[1])
		containers := list(written.key)
		for _, r := range written.rows {
			containers.Content = append(containers.Content, describeContainer(r, lists[0] == "initContainers"))
		}
		if len(containers.Content) > 0 {
			set(spec, lists[0], containers)
		}
	}
	if get(spec, "containers") == nil {
		markUnshown(containersOf(spec)[0], containerKeys...)
	}
	if isBatch { // it is not printed, and a Job cannot have the default
		set(spec, "restartPolicy", text(spec, "Never"))
	}
	setFrom(spec, "priorityClassName", pod.find("Priority Class Name").value)
	set(spec, "nodeSelector", pairs(spec, pod.find("Node-Selectors").lines(), "="))
	set(spec, "tolerations", listOf(spec, pod.find("Tolerations").lines(), describeToleration))
	set(spec, "topologySpreadConstraints", listOf(spec, pod.find("Topology Spread Constraints").lines(), describeSpread))
	set(spec, "volumes", listOf(spec, pod.find("Volumes").rows, describeVolume))
	markUnshown(spec, podKeys...)
}

// listOf leaves out the items that read gives nil for.
func listOf[T any](at *yaml.Node, items []T, read func(T) *yaml.Node) *yaml.Node {
	all := list(at)
	for _, item := range items {
		if node := read(item); node != nil {
			all.Content = append(all.Content, node)
		}
	}
	return all
}

func describeContainer(r *row, isInit bool) *yaml.Node {
	c := mapping(r.key)
	set(c, "name", text(r.key, r.key.Value))
	setFrom(c, "image", r.find("Image").value)
	for _, title := range []string{"Command", "Args"} {
		if words := r.find(title); words != none {
			set(c, strings.ToLower(title), describeWords(words))
		}
	}
	describePorts(c, r)
	for _, title := range []string{"Limits", "Requests"} {
		for _, amount := range r.find(title).rows {
			put(below(below(c, "resources"), strings.ToLower(title)), amount.key, amount.value)
		}
	}
	for _, title := range []string{"Startup", "Liveness", "Readiness"} {
		key := strings.ToLower(title) + "Probe"
		if probe := describeProbe(r.find(title)); probe != nil {
			put(c, number(probe, key), probe)
			if isInit { // only a sidecar can have one
				set(c, "restartPolicy", text(probe, "Always"))
			}
		} else if r.has(title) {
			markUnshown(c, key)
		}
	}
	set(c, "env", listOf(c, r.find("Environment").rows, describeVariable))
	markUnshown(c, "lifecycle", "securityContext")
	if !r.has("Environment", "Environment Variables from", "Mounts") { // these come after the probes
		markUnshown(c, containerKeys...)
	}
	return c
}

// describeWords joins what follows -c, as the lines of a script are printed like further arguments.
func describeWords(r *row) *yaml.Node {
	words := list(r.key)
	for _, line := range r.lines() {
		if count := len(words.Content); count >= 2 && words.Content[count-2].Value == "-c" {
			words.Content[count-1].Value += "\n" + line.Value
		} else {
			words.Content = append(words.Content, text(line, line.Value))
		}
	}
	return words
}

func describeVariable(r *row) *yaml.Node {
	variable := mapping(r.key)
	set(variable, "name", text(r.key, r.key.Value))
	set(variable, "value", text(r.value, r.value.Value))
	return variable
}

// describePorts knows that an older kubectl prints no port's name.
func describePorts(c *yaml.Node, r *row) {
	written := r.find("Ports", "Port").value
	onHost := portEntry().FindAllStringSubmatch(r.find("Host Ports", "Host Port").value.Value, -1)
	ports := list(c)
	for i, match := range portEntry().FindAllStringSubmatch(written.Value, -1) {
		port := mapping(written)
		set(port, "containerPort", number(written, match[1]))
		set(port, "protocol", text(written, match[2]))
		setFrom(port, "name", number(written, match[3]))
		if i < len(onHost) {
			set(port, "hostPort", number(r.find("Host Ports", "Host Port").value, onHost[i][1]))
		}
		ports.Content = append(ports.Content, port)
	}
	if r.has("Ports", "Port") {
		set(c, "ports", ports)
	}
}

func describeProbe(r *row) *yaml.Node {
	line := r.value
	if len(r.rows) > 0 || !probeLine().MatchString(line.Value) { // a script, or a terminal, has broken the line
		line = number(line, strings.Join(valuesOf(r.lines()), " "))
	}
	at := probeLine().FindStringSubmatchIndex(line.Value)
	if at == nil {
		return nil
	}
	probe := mapping(r.key)
	for i, key := range []string{"initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"} {
		set(probe, key, part(line, at[6+2*i], at[7+2*i]))
	}
	describeHandler(probe, line.Value[at[2]:at[3]], part(line, at[4], at[5]))
	return probe
}

func valuesOf(nodes []*yaml.Node) (values []string) {
	for _, node := range nodes {
		values = append(values, node.Value)
	}
	return values
}

func describeHandler(probe *yaml.Node, kind string, target *yaml.Node) {
	handler := mapping(target)
	address := httpAddress().FindStringSubmatch(target.Value)
	port := otherPort().FindStringSubmatch(target.Value)
	switch {
	case kind == "exec":
		set(handler, "command", texts(target, strings.Fields(strings.Trim(target.Value, "[]"))))
		set(probe, "exec", handler)
	case kind == "http-get" && address != nil:
		set(handler, "scheme", text(target, strings.ToUpper(address[1])))
		set(handler, "port", number(target, address[2]))
		set(handler, "path", text(target, address[3]))
		set(probe, "httpGet", handler)
	case kind == "tcp-socket" && port != nil:
		set(handler, "port", number(target, port[1]))
		set(probe, "tcpSocket", handler)
	case kind == "grpc" && port != nil:
		set(handler, "port", number(target, port[1]))
		set(probe, "grpc", handler)
	default:
		standInForHandler(probe, kind)
	}
}

func describeToleration(line *yaml.Node) *yaml.Node {
	taint, _, _ := strings.Cut(line.Value, " for ")
	taint, anyValue := strings.CutSuffix(taint, "op=Exists")
	match := toleration().FindStringSubmatch(strings.TrimSpace(taint))
	if match == nil {
		return nil
	}
	item := mapping(line)
	set(item, "key", text(line, match[1]))
	set(item, "value", text(line, match[2]))
	set(item, "effect", text(line, match[3]))
	if anyValue {
		set(item, "operator", text(line, "Exists"))
	}
	return item
}

func describeSpread(line *yaml.Node) *yaml.Node {
	match := spreadLine().FindStringSubmatch(line.Value)
	if match == nil {
		return nil
	}
	item := mapping(line)
	set(item, "topologyKey", text(line, match[1]))
	set(item, "whenUnsatisfiable", text(line, match[2]))
	set(item, "maxSkew", number(line, match[3]))
	describeSelector(item, "labelSelector", number(line, match[4]))
	return item
}

func describeVolume(r *row) *yaml.Node {
	volume := mapping(r.key)
	set(volume, "name", text(r.key, r.key.Value))
	switch kind := r.find("Type").firstWord(); kind.Value {
	case "EmptyDir":
		set(volume, "emptyDir", mapping(kind))
	case "HostPath":
		set(volume, "hostPath", mapping(kind))
	case "PersistentVolumeClaim":
		setFrom(below(volume, "persistentVolumeClaim"), "claimName", r.find("ClaimName").value)
	default:
		return nil
	}
	return volume
}
