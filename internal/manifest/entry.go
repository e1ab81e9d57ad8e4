package manifest

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/shell"
)

// Entry is what a container's command shows of its first process.
type Entry struct {
	shell.Entry
	At document.Place
}

// deafSigns stand for an Entry in a snapshot.
var deafSigns = map[shell.Deafness]Sign{
	shell.Script:     deafSign("shell-script", shell.Script),
	shell.OneCommand: deafSign("shell-command", shell.OneCommand),
	shell.Idles:      deafSign("idles", shell.Idles),
}

func deafSign(name string, deafness shell.Deafness) Sign {
	return Sign{Variable: signPrefix + name, find: func(c *Container) *document.Field[string] {
		if c.Entry.Deafness != deafness {
			return nil
		}
		return &document.Field[string]{Place: c.Entry.At}
	}}
}

// entry knows the first process only if command is written, or the image is one that has no entrypoint.
func (c *Container) entry(hasCommand bool) Entry {
	if c.commandWords == 0 {
		return c.entryInSnapshot()
	}
	if !hasCommand && !slices.Contains([]string{"busybox", "alpine", "debian", "ubuntu"}, path.Base(c.Repository())) {
		return Entry{}
	}
	command := make([]string, c.commandWords)
	for i := range command {
		command[i] = c.settings[i].Value
	}
	read := shell.ReadEntry(command, strings.Contains(c.Image.Value, "alpine") || strings.Contains(c.Image.Value, "busybox"))
	return Entry{Entry: read, At: c.settings[read.Index].Place}
}

func (c *Container) entryInSnapshot() Entry {
	for _, setting := range c.settings {
		if !strings.HasPrefix(setting.Value, signPrefix) {
			continue
		}
		for deafness, sign := range deafSigns {
			if setting.Value == sign.Variable+"=" {
				return Entry{Entry: shell.Entry{Deafness: deafness}, At: setting.Place}
			}
		}
	}
	return Entry{}
}

// CommandNames finds the word of the command or args that has an object's whole name in it, or returns nil.
func (c *Container) CommandNames(name string) *document.Field[string] {
	isBreak := func(r rune) bool { return r != '-' && r != '_' && (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	for i, word := range c.settings[:c.commandWords] {
		if slices.Contains(strings.FieldsFunc(word.Value, isBreak), name) {
			return &c.settings[i]
		}
	}
	return nil
}

// ProbesElsewhere is controller-runtime's flag for the port of its health checks, where a probe of those asks another.
var ProbesElsewhere = Sign{Variable: signPrefix + "probes-elsewhere", find: (*Container).probesElsewhere}

var probeAddress = lazy.Regexp(`^--?health-probe-bind-address[= ]\S*:(\d+)$`)

func (c *Container) probesElsewhere() *document.Field[string] {
	words := c.settings[:c.commandWords]
	for i, word := range words {
		if !strings.Contains(word.Value, "health-probe-bind-address") {
			continue
		}
		flag := word.Value
		if !strings.Contains(flag, "=") && i+1 < len(words) {
			flag += " " + words[i+1].Value
		}
		match := probeAddress().FindStringSubmatch(flag)
		if match == nil {
			continue
		}
		asksAnother := func(probe *Probe) bool {
			port := strconv.Itoa(c.PortNumber(probe.Port.Value))
			isNamedToo := slices.ContainsFunc(c.settings, func(other document.Field[string]) bool { return strings.HasSuffix(other.Value, port) })
			return probe.Handler() == "httpGet" && port != "0" && port != match[1] && !isNamedToo
		}
		if slices.ContainsFunc(c.Probes(), asksAnother) {
			return &words[i]
		}
	}
	return nil
}

// PortNumber is 0 for a name that the container does not declare.
func (c *Container) PortNumber(port intstr.IntOrString) int {
	if port.Type == intstr.Int {
		return port.IntValue()
	}
	if i := slices.IndexFunc(c.Ports, func(own Port) bool { return own.Name == port.StrVal }); i >= 0 {
		return c.Ports[i].Number
	}
	return 0
}
