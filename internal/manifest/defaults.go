package manifest

import (
	"slices"
	"strings"
)

// serverDefault is what the API server makes of a key that is left out. An empty parent stands for any.
type serverDefault struct{ parent, value string }

var serverDefaults = map[string]serverDefault{
	"podManagementPolicy": {value: OrderedReady},
	"volumeMode":          {value: "Filesystem"},

	"dnsPolicy":                     {value: "ClusterFirst"},
	"schedulerName":                 {value: "default-scheduler"},
	"restartPolicy":                 {parent: "spec", value: "Always"},
	"terminationGracePeriodSeconds": {parent: "spec", value: "30"},
	"hostNetwork":                   {value: "false"},
	"hostPID":                       {value: "false"},
	"hostIPC":                       {value: "false"},

	"terminationMessagePath":   {value: "/dev/termination-log"},
	"terminationMessagePolicy": {value: "File"},
	"stdin":                    {value: "false"},
	"stdinOnce":                {value: "false"},
	"tty":                      {value: "false"},
	"protocol":                 {value: "TCP"},
	"hostPort":                 {value: "0"},

	"initialDelaySeconds": {value: "0"},
	"timeoutSeconds":      {value: "1"},
	"periodSeconds":       {value: "10"},
	"successThreshold":    {value: "1"},
	"failureThreshold":    {value: "3"},
	"path":                {parent: "httpGet", value: "/"},
	"scheme":              {parent: "httpGet", value: "HTTP"},

	"apiVersion":        {parent: "fieldRef", value: "v1"},
	"divisor":           {value: "0"},
	"readOnly":          {value: "false"},
	"defaultMode":       {value: "420"},
	"expirationSeconds": {value: "3600"},
}

// DefaultOf is the value that a key gets when it is left out of its parent, or empty.
func DefaultOf(parent, key string) string {
	if known := serverDefaults[key]; known.parent == "" || known.parent == parent {
		return known.value
	}
	return ""
}

// DefaultPullPolicy is the imagePullPolicy of a container that has none.
func DefaultPullPolicy(image string) string {
	name, _, hasDigest := strings.Cut(image, "@")
	_, tag, hasTag := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	isParsed := !strings.Contains(image, "://") // as ko:// is not
	if isParsed && (tag == "latest" || !hasTag && !hasDigest) {
		return "Always"
	}
	return "IfNotPresent"
}

// IsFreeForm is true of the key of a mapping whose own keys are the user's.
func IsFreeForm(key string) bool {
	return slices.Contains([]string{"labels", "annotations", "matchLabels", "nodeSelector"}, key)
}
