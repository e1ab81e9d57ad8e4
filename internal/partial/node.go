package partial

import (
	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// Each new node takes the position of another.

func mapping(at *yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Line: at.Line, Column: at.Column}
}

func list(at *yaml.Node, items ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Line: at.Line, Column: at.Column, Content: items}
}

// number is also for a value that may be a percentage or a name.
func number(at *yaml.Node, value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Line: at.Line, Column: at.Column, Value: value}
}

func text(at *yaml.Node, value string) *yaml.Node {
	node := number(at, value)
	if !document.IsString(node) {
		node.Style = yaml.TaggedStyle
		node.Tag = "!!str"
	}
	return node
}

func get(mapping *yaml.Node, key string) *yaml.Node { return document.Detached(mapping).Get(key).Node }

func set(mapping *yaml.Node, key string, value *yaml.Node) { put(mapping, number(value, key), value) }

// put changes nothing of what is no mapping, which the schema check then reports.
func put(mapping, key, value *yaml.Node) {
	if mapping.Kind != yaml.MappingNode {
		return
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key.Value {
			mapping.Content[i+1] = value
			return
		}
	}
	mapping.Content = append(mapping.Content, key, value)
}

// below finds the mapping at a key, or makes it.
func below(parent *yaml.Node, key string) *yaml.Node {
	child := get(parent, key)
	if document.IsNull(child) {
		child = mapping(parent)
		set(parent, key, child)
	}
	return child
}

// object is one with no more than its name.
func object(at *yaml.Node, kind, name string) *yaml.Node {
	apiVersions := map[string]string{"Job": "batch/v1", "CronJob": "batch/v1", "Pod": "v1", "PodDisruptionBudget": "policy/v1"}
	apiVersion, isListed := apiVersions[kind]
	if !isListed {
		apiVersion = "apps/v1"
	}
	root := mapping(at)
	set(root, "apiVersion", text(at, apiVersion))
	set(root, "kind", text(at, kind))
	set(below(root, "metadata"), "name", text(at, name))
	return root
}
