package partial

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// row is a line of `kubectl describe`, with those that are indented below it.
type row struct {
	// whole is the line without its indentation. Key and value are its two sides, if it has a colon.
	whole, key, value *yaml.Node
	rows              []*row
}

// none is what a row has that is not there.
var none = &row{whole: &yaml.Node{}, key: &yaml.Node{}, value: &yaml.Node{}}

func outline(text string) *row {
	top := &row{whole: &yaml.Node{}}
	open := []*row{top}
	for i, line := range strings.Split(text, "\n") {
		content := strings.Trim(line, " \t")
		if content == "" || len(top.rows) == 0 && content[0] == '#' {
			continue
		}
		r := newRow(content, i+1, strings.Index(line, content)+1)
		// Nothing is below the name, whose line may have lost its indentation.
		for len(open) > 1 && (r.whole.Column <= open[len(open)-1].whole.Column || len(top.rows) == 1) {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		parent.rows = append(parent.rows, r)
		open = append(open, r)
	}
	return top
}

func newRow(content string, line, column int) *row {
	r := &row{whole: &yaml.Node{Kind: yaml.ScalarNode, Line: line, Column: column, Value: content}}
	key, value, _ := strings.Cut(content, ":")
	r.key = number(r.whole, key)
	r.value = part(r.whole, len(content)-len(strings.TrimLeft(value, " \t")), len(content))
	if r.value.Value == "<none>" || r.value.Value == "<unset>" {
		r.value.Value = ""
	}
	return r
}

// part is some bytes of a value, at their own column.
func part(of *yaml.Node, from, to int) *yaml.Node {
	node := number(of, of.Value[from:to])
	node.Column += utf8.RuneCountInString(of.Value[:from])
	return node
}

// find takes the first of the keys that is there.
func (r *row) find(keys ...string) *row {
	for _, key := range keys {
		for _, child := range r.rows {
			if child.key.Value == key {
				return child
			}
		}
	}
	return none
}

func (r *row) has(keys ...string) bool { return r.find(keys...) != none }

// lines are the value and the lines that continue it.
func (r *row) lines() (all []*yaml.Node) {
	if r.value.Value != "" {
		all = append(all, r.value)
	}
	return append(all, r.linesBelow()...)
}

func (r *row) linesBelow() (all []*yaml.Node) {
	for _, child := range r.rows {
		all = append(append(all, child.whole), child.linesBelow()...)
	}
	return all
}

// firstWord is for a count that more words follow.
func (r *row) firstWord() *yaml.Node {
	word, _, _ := strings.Cut(r.value.Value, " ")
	return number(r.value, word)
}

// setFrom gives a key a row's value, if it has one.
func setFrom(mapping *yaml.Node, key string, value *yaml.Node) {
	if value.Value != "" {
		set(mapping, key, value)
	}
}
