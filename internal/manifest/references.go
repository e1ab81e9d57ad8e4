package manifest

import (
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
)

// Reference is an object of its own namespace without which a pod does not start.
type Reference struct {
	Kind string
	Name document.Field[string]
}

func decodeReferences(spec document.Cursor) (all []Reference) {
	add := func(kind string, source document.Cursor, key string) {
		if name := source.Get(key); name.Written() && !source.Get("optional").Flag().Value {
			all = append(all, Reference{Kind: kind, Name: name.TextOr("")})
		}
	}
	add("ServiceAccount", spec, "serviceAccountName")
	for volume := range spec.Get("volumes").Items() {
		add("Secret", volume.Get("secret"), "secretName")
		add("ConfigMap", volume.Get("configMap"), "name")
		add("PersistentVolumeClaim", volume.Get("persistentVolumeClaim"), "claimName")
		for source := range volume.Get("projected", "sources").Items() {
			add("Secret", source.Get("secret"), "name")
			add("ConfigMap", source.Get("configMap"), "name")
		}
	}
	for _, list := range []string{"initContainers", "containers"} {
		for container := range spec.Get(list).Items() {
			for source := range container.Get("envFrom").Items() {
				add("Secret", source.Get("secretRef"), "name")
				add("ConfigMap", source.Get("configMapRef"), "name")
			}
			for variable := range container.Get("env").Items() {
				add("Secret", variable.Get("valueFrom", "secretKeyRef"), "name")
				add("ConfigMap", variable.Get("valueFrom", "configMapKeyRef"), "name")
			}
		}
	}
	return all
}

// The directives by which nginx and Caddy answer a request themselves.
const (
	nginxAnswer = "return 200"
	caddyAnswer = "respond /"
)

var ownAnswer = lazy.Regexp(`location\s+(?:=\s*)?(/[^\s{]*)\s*\{[^{}]*\breturn 200|\brespond (/\S*)`)

func ownAnswers(configMap document.Cursor) (paths []string) {
	for _, value := range configMap.Get("data").Entries() {
		if text := value.Text(); strings.Contains(text, nginxAnswer) || strings.Contains(text, caddyAnswer) {
			for _, match := range ownAnswer().FindAllStringSubmatch(text, -1) {
				paths = append(paths, match[1]+match[2])
			}
		}
	}
	return paths
}
