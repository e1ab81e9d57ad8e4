package manifest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/shell"
)

// Sign is something that a container's command, args or env show of its application. Those can hold secrets, so
// they are read in no other way: a snapshot has, in their place, a variable without a value for each sign.
type Sign struct {
	// Variable names that stand-in.
	Variable string
	matches  func(setting string) bool
	// find, if set, is for a sign that no one setting shows.
	find func(*Container) *document.Field[string]
}

const signPrefix = "redacted/"

// The signs that need no argument.
var (
	// DelaysShutdown is a flag by which an application serves on for a while after SIGTERM.
	DelaysShutdown = signOf("delays-shutdown", `(?i)shutdown[-_]delay|lameduck`, "delay", "lameduck")
	// DelaysSigterm is a proxy's flag for the same.
	DelaysSigterm = signOf("delays-sigterm", `(?i)min[-_]sigterm[-_]delay`, "sigterm")
	// Votes is a flag or variable that only a voting member has.
	Votes = signOf("votes", `(?i)initial[-_]cluster\b|bootstrap[-_]expect|quorum[._]voters|zoo_servers|`+
		`--replset|mongodb_replica_set_name=|wsrep[-_]cluster|\braft[-_](?:addr|port|peers|node)|_raft_node_id=`,
		"cluster", "bootstrap", "quorum", "zoo", "repl", "raft")
	// KafkaBroker names the voters too, and is not one of them.
	KafkaBroker = signOf("kafka-broker", `(?i)process[._]roles=broker$`, "broker")
)

// signsFor lists all that can be asked of a workload's containers.
func signsFor(workload string) []Sign {
	return []Sign{
		DelaysShutdown, DelaysSigterm, Votes, KafkaBroker, NamesLaterPod(workload),
		ProbesElsewhere, ProbedWithoutTLS, ReadyOnceLeader, ListensOnceLeader,
		deafSigns[shell.Script], deafSigns[shell.OneCommand], deafSigns[shell.Idles],
	}
}

// signOf tries the pattern only on a setting that has one of some words, in any case. That spares most of them.
func signOf(name, pattern string, words ...string) Sign {
	compiled := lazy.Regexp(pattern)
	return Sign{Variable: signPrefix + name, matches: func(setting string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return holdsInAnyCase(setting, word) }) && compiled().MatchString(setting)
	}}
}

func holdsInAnyCase(text, word string) bool {
	for i := 0; i+len(word) <= len(text); i++ {
		if text[i]|0x20 == word[0]|0x20 && strings.EqualFold(text[i:i+len(word)], word) {
			return true
		}
	}
	return false
}

// NamesLaterPod is the host name of a StatefulSet's pod other than the first.
func NamesLaterPod(statefulSet string) Sign {
	return signOf("names-later-pod", `(^|[^\w-])`+regexp.QuoteMeta(statefulSet)+`-[1-9]\d*\.`, strings.ToLower(statefulSet)+"-")
}

// Shows finds the first setting that has a sign, or returns nil.
func (c *Container) Shows(sign Sign) *document.Field[string] {
	for i, setting := range c.settings {
		if rest, isNamed := strings.CutPrefix(setting.Value, sign.Variable); isNamed && rest == "=" || sign.matches != nil && sign.matches(setting.Value) {
			return &c.settings[i]
		}
	}
	if sign.find != nil {
		return sign.find(c)
	}
	return nil
}

// SignsIn lists those that a container shows, as it is written.
func SignsIn(container document.Cursor, workload string) []Sign {
	c := decoder{object: &Object{}, version: DefaultVersion}.container(container, Regular, false)
	var shown []Sign
	for _, sign := range signsFor(workload) {
		if c.Shows(sign) != nil {
			shown = append(shown, sign)
		}
	}
	return shown
}

func decodeSettings(c document.Cursor) (settings []document.Field[string], commandWords int) {
	for _, key := range []string{"command", "args"} {
		for word := range c.Get(key).Items() {
			settings = append(settings, word.TextOr(""))
		}
	}
	commandWords = len(settings)
	for env := range c.Get("env").Items() {
		value := env.Get("value").TextOr("")
		value.Value = env.Get("name").Text() + "=" + value.Value
		settings = append(settings, value)
	}
	return settings, commandWords
}
