package config

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// editLines changes only the lines concerned, so that blank lines and aligned comments stay. It knows the block style,
// and what it makes of any other is nil or fails the caller's check.
func editLines(text []byte, changes []change) []byte {
	var top yaml.Node
	if yaml.Unmarshal(text, &top) != nil {
		return nil
	}
	lines := strings.SplitAfter(string(text), "\n")
	if last := len(lines) - 1; lines[last] != "" {
		lines[last] += "\n"
		lines = append(lines, "")
	}
	end := len(lines) - 1
	// added has the text that goes before each line.
	added := make([]string, len(lines))
	indent := "  "
	key, list := workloadsIn(&top)
	switch {
	case len(top.Content) == 0:
		added[end] = "version: " + version + "\nworkloads:\n"
	case key == nil:
		added[end] = "workloads:\n"
	case list.Style&yaml.FlowStyle != 0 || list.Kind == yaml.AliasNode:
		return nil
	case len(list.Content) == 0:
		end = key.Line
	default:
		indent = strings.Repeat(" ", list.Column-1)
		end = lastLine(list)
	}
	for _, c := range changes {
		switch {
		case !c.isNew:
			setStartup(lines, list.Content[c.index], c.Startup)
		case list != nil && c.index < len(list.Content):
			at := list.Content[c.index].Line - 1
			for at > 0 && strings.HasPrefix(strings.TrimSpace(lines[at-1]), "#") { // a comment stays with the entry below it
				at--
			}
			added[at] += c.entryText(indent)
		default:
			added[end] += c.entryText(indent)
		}
	}
	var edited bytes.Buffer
	for i, line := range lines {
		edited.WriteString(added[i] + line)
	}
	return edited.Bytes()
}

func setStartup(lines []string, entry *yaml.Node, startup string) {
	_, value := entryOf(entry, "startup")
	if value == nil {
		lines[lastLine(entry)-1] += strings.Repeat(" ", entry.Column-1) + "startup: " + startup + "\n"
		return
	}
	line := []rune(lines[value.Line-1])
	at := min(value.Column-1, len(line))
	lines[value.Line-1] = string(line[:at]) + strings.Replace(string(line[at:]), value.Value, startup, 1)
}

func (c change) entryText(indent string) string {
	encoded, _ := yaml.Marshal([]*yaml.Node{c.entry()}) // it holds only strings
	var text strings.Builder
	for line := range strings.Lines(string(encoded)) {
		text.WriteString(indent + line)
	}
	return text.String()
}

// editTree has the YAML library write the whole file again, which keeps its comments but not its spacing.
func editTree(text []byte, changes []change) []byte {
	var top yaml.Node
	if yaml.Unmarshal(text, &top) != nil || len(top.Content) == 0 {
		return nil
	}
	root := top.Content[0]
	if root.Kind != yaml.MappingNode { // a document with nothing in it
		*root = yaml.Node{Kind: yaml.MappingNode, HeadComment: root.HeadComment, FootComment: root.FootComment}
	}
	_, list := workloadsIn(&top)
	if list == nil {
		list = &yaml.Node{}
		root.Content = append(root.Content, textNode("workloads"), list)
	}
	if len(list.Content) == 0 {
		*list = yaml.Node{Kind: yaml.SequenceNode, FootComment: list.LineComment}
	}
	inserted := make([][]*yaml.Node, len(list.Content)+1)
	for _, c := range changes {
		if c.index >= len(inserted) || !c.isNew && c.index == len(list.Content) { // the list is an alias
			return nil
		}
		if c.isNew {
			inserted[c.index] = append(inserted[c.index], c.entry())
			continue
		}
		entry := list.Content[c.index]
		if _, value := entryOf(entry, "startup"); value != nil {
			*value = yaml.Node{Kind: yaml.ScalarNode, Value: c.Startup, LineComment: value.LineComment}
		} else {
			entry.Content = append(entry.Content, textNode("startup"), textNode(c.Startup))
		}
	}
	for i, entry := range list.Content {
		inserted[i] = append(inserted[i], entry)
	}
	list.Content = slices.Concat(inserted...)
	var edited bytes.Buffer
	encoder := yaml.NewEncoder(&edited)
	encoder.SetIndent(2)
	if encoder.Encode(&top) != nil || encoder.Close() != nil {
		return nil
	}
	return edited.Bytes()
}

func (c change) entry() *yaml.Node {
	entry := &yaml.Node{Kind: yaml.MappingNode}
	for _, field := range [][2]string{{"kind", c.Kind}, {"namespace", c.namespace()}, {"name", c.Name}, {"startup", c.Startup}} {
		if field[1] != "" {
			entry.Content = append(entry.Content, textNode(field[0]), textNode(field[1]))
		}
	}
	return entry
}

func textNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

func workloadsIn(top *yaml.Node) (key, list *yaml.Node) {
	if len(top.Content) == 0 {
		return nil, nil
	}
	return entryOf(top.Content[0], "workloads")
}

func entryOf(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

func lastLine(node *yaml.Node) int {
	last := node.Line
	for _, child := range node.Content {
		last = max(last, lastLine(child))
	}
	return last
}
