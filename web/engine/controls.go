package engine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// control is a field of the page. The library's messages name it by its flag.
type control struct{ name, label string }

var controlOf = map[string]control{
	"--workload":           {"workload", "Workload"},
	"--kube-version":       {"kubeVersion", "Kubernetes version"},
	"--startup":            {"startup", "Start time"},
	"--shutdown":           {"shutdown", "Shutdown time"},
	"--accepting":          {"accepting", "Accepts for"},
	"--rate":               {"rate", "Requests a second"},
	"--replicas":           {"replicas", "Replicas"},
	"--try maxSurge":       {"maxSurge", "maxSurge"},
	"--try maxUnavailable": {"maxUnavailable", "maxUnavailable"},
	"--node-count":         {"nodeCount", "Node count"},
	"--max-surge":          {"nodeSurge", "Node surge"},
	"--node-startup":       {"nodeStartup", "Node start time"},
	"--provider":           {"provider", "Provider"},
	"--with":               {"tool", "Tool"},
	"--timeout":            {"timeout", "Timeout"},
	"--runtime":            {"runtime", "Job run time"},
	"--keep-available":     {"keepAvailable", "Keep available"},
	"--max-extra-pods":     {"maxExtraPods", "Most extra pods"},
	"--within":             {"within", "Within"},
}

// pagePhrases reword the advice that no control's name can be put into.
var pagePhrases = strings.NewReplacer(
	"without --try", "without the what-ifs",
	"put --try strategy=RollingUpdate first", "change its strategy to RollingUpdate first",
	"add an event such as --at 10m:promote after --at 0s:restart", "add a restart event at 0s, and a promote event after it",
	"use --install for a first install", "choose Nothing under “Release from” for a first install",
	" and --live read every kind, and know ", " reads every kind, and knows ",
	"--live shows whether it has", "A dump of the cluster as the old side shows whether it has",
	"--max-surge and --max-unavailable cannot both be 0", "--max-surge: it cannot be 0 while no node may be unavailable",
	"Give --force, and", "Give kubectl drain --force, and",
	"terminationGracePeriod (--drain-timeout)", "terminationGracePeriod",
	"pipe that in: helm template CHART | rollcast -", "paste that",
	"pipe that in", "paste that",
	"pipe it in", "paste it",
	"pipe in the output", "paste the output",
	"fails keep-available, max-extra-pods, within", "fails --keep-available, --max-extra-pods, --within",
	"keep-available, max-extra-pods", "--keep-available, --max-extra-pods",
	"fails keep-available", "fails --keep-available",
	"fails max-extra-pods", "fails --max-extra-pods",
	"fails within", "fails --within",
)

// flagOrSkipped finds a flag, or else what must stay as it is: code, a tag, and another tool's flag.
// A field of the working is code too, and is told by its colon.
var flagOrSkipped = regexp.MustCompile("<code>--[\\w -]+:|<code>.*?</code>|`[^`]*`|<[^>]*>|helm --[a-z]+|[\\w=]--|--try \\w+|--[a-z][a-z-]*")

// nameControls puts controls in place of flags. It also returns which it has named.
func nameControls(source string, show func(label string) string) (reworded string, named []string) {
	reworded = flagOrSkipped.ReplaceAllStringFunc(pagePhrases.Replace(source), func(match string) string {
		flag, isField := strings.CutPrefix(match, "<code>")
		c, exists := controlOf[strings.TrimSuffix(flag, ":")]
		if !exists {
			return match
		}
		named = append(named, c.name)
		if isField {
			return "<code>" + c.label + ":"
		}
		return show(c.label)
	})
	return reworded, named
}

func inHTML(source string) (string, []string) {
	return nameControls(source, func(label string) string { return `<span class="control">` + label + "</span>" })
}

func inText(message string) string {
	reworded, _ := nameControls(message, func(label string) string { return "“" + label + "”" })
	return reworded
}

// Mistake is why a result is missing. Control names the field at fault, "event-0" for the first event, or is empty.
type Mistake struct {
	Control string `json:"control"`
	Message string `json:"message"`
}

var aboutFlag = regexp.MustCompile(`^(--try \w+|--[a-z-]+)(?:=.*?)?: `)

// mistakes finds the field behind each line of an error. Suspect is the one for a line that names none.
func (s Settings) mistakes(err error, suspect string) (all []Mistake) {
	for line := range strings.SplitSeq(pagePhrases.Replace(err.Error()), "\n") {
		mistake := Mistake{Control: suspect, Message: line}
		if i := slices.IndexFunc(s.events(), func(event string) bool { return strings.HasPrefix(line, "--at "+event+": ") }); i >= 0 {
			mistake = Mistake{Control: "event-" + strconv.Itoa(i), Message: strings.TrimPrefix(line, "--at "+s.events()[i]+": ")}
		} else if match := aboutFlag.FindStringSubmatch(line); match != nil && controlOf[match[1]].name != "" {
			mistake = Mistake{Control: controlOf[match[1]].name, Message: line[len(match[0]):]}
		}
		mistake.Message = inText(mistake.Message)
		all = append(all, mistake)
	}
	return all
}
