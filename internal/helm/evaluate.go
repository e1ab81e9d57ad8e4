package helm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/rollcast/rollcast/internal/origin"
)

// unknown is the data of a value that cannot be worked out here, such as a random one.
type unknown struct{}

// method is the data of a value that is called, such as .Files.Get.
type method func(args origin.List) *origin.Value

func isUnknown(v *origin.Value) bool {
	if v == nil {
		return false
	}
	_, is := v.Data.(unknown)
	return is
}

// These bound a replay that has taken a wrong turn.
const (
	mostSteps = 2_000_000
	maxDepth  = 100
)

// evaluator runs templates as text/template does, on values that know their spots. It never fails: it goes on with an unknown.
type evaluator struct {
	definitions map[string]definition
	// paths has the path below .Values of each value that has been looked up, and lastPath the latest of them.
	paths    map[*origin.Value][]string
	lastPath []string
	skipped  []skipped

	steps, depth int
	// doubts counts the enclosing branches whose condition is unknown.
	doubts int
}

// skipped is a key that a template left out, as the value at a path is not set.
type skipped struct {
	key  string
	path []string
}

// frame is one run of one template.
type frame struct {
	source    origin.Rope
	variables []variable
	out       origin.Rope
	// jump is the break or continue that is under way, if any.
	jump parse.Node
}

type variable struct {
	name  string
	value *origin.Value
}

func newEvaluator() *evaluator {
	return &evaluator{definitions: map[string]definition{}, paths: map[*origin.Value][]string{}}
}

func (e *evaluator) define(p *parsedTemplate) {
	for name, tree := range p.named {
		e.definitions[name] = definition{Tree: tree, source: p.source}
	}
}

func (e *evaluator) run(name string, dot *origin.Value) origin.Rope {
	d := e.definitions[name]
	if d.Tree == nil || e.depth > maxDepth {
		return nil
	}
	f := &frame{source: d.source, variables: []variable{{name: "$", value: dot}}}
	e.depth++
	e.list(f, d.Root, dot)
	e.depth--
	return f.out
}

// expand is tpl.
func (e *evaluator) expand(source origin.Rope, dot *origin.Value) origin.Rope {
	if !strings.Contains(source.String(), "{{") {
		return source
	}
	p, err := parseTemplate(source)
	if err != nil {
		return nil
	}
	e.define(p)
	return e.run("", dot)
}

func (e *evaluator) list(f *frame, list *parse.ListNode, dot *origin.Value) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		e.steps++
		if e.steps > mostSteps || f.jump != nil {
			return
		}
		switch n := node.(type) {
		case *parse.TextNode:
			f.out = append(f.out, f.source.Slice(int(n.Pos), int(n.Pos)+len(n.Text))...)
		case *parse.ActionNode:
			if value := e.pipeline(f, n.Pipe, dot); len(n.Pipe.Decl) == 0 {
				f.print(value, n)
			}
		case *parse.IfNode:
			e.branch(f, &n.BranchNode, dot)
		case *parse.WithNode:
			e.branch(f, &n.BranchNode, dot)
		case *parse.RangeNode:
			e.loop(f, n, dot)
		case *parse.TemplateNode:
			f.out = append(f.out, e.run(n.Name, e.pipeline(f, n.Pipe, dot))...)
		case *parse.BreakNode, *parse.ContinueNode:
			f.jump = n
		}
	}
}

// print gives a value that has no spot of its own that of the action.
func (f *frame) print(v *origin.Value, action parse.Node) {
	switch {
	case v.IsNull():
	case !v.IsScalar() || isUnknown(v):
		f.out = append(f.out, origin.Made(fmt.Sprint(v.Plain()), f.computedAt(action))...)
	default:
		f.out = append(f.out, v.Rope().Or(func() origin.Spot { return f.computedAt(action) })...)
	}
}

func (f *frame) spotOf(node parse.Node, length int) origin.Spot {
	at, _ := f.source.From(int(node.Position()), int(node.Position())+length)
	return at
}

func (f *frame) computedAt(node parse.Node) origin.Spot {
	at := f.spotOf(node, 1)
	at.Computed = true
	return at
}

// branch is if and with. Under an unknown condition both sides are written, and helm's output decides.
func (e *evaluator) branch(f *frame, n *parse.BranchNode, dot *origin.Value) {
	defer f.endScope(len(f.variables))
	e.lastPath = nil
	condition := e.pipeline(f, n.Pipe, dot)
	inner := dot
	if n.NodeType == parse.NodeWith {
		inner = condition
	}
	switch {
	case isUnknown(condition):
		before := len(f.out)
		e.doubts++
		e.list(f, n.List, inner)
		e.list(f, n.ElseList, dot)
		e.doubts--
		f.jump = nil
		f.out = append(f.out[:before:before], f.out[before:].Doubted()...)
	case isTrue(condition):
		e.list(f, n.List, inner)
	default:
		if key := firstKey(n.List); key != "" && e.lastPath != nil {
			e.skipped = append(e.skipped, skipped{key: key, path: e.lastPath})
		}
		e.list(f, n.ElseList, dot)
	}
}

func firstKey(list *parse.ListNode) string {
	if len(list.Nodes) == 0 || list.Nodes[0].Type() != parse.NodeText {
		return ""
	}
	key, _, _ := strings.Cut(strings.TrimSpace(string(list.Nodes[0].(*parse.TextNode).Text)), ":")
	return key
}

func (f *frame) endScope(variables int) { f.variables = f.variables[:variables] }

func (e *evaluator) loop(f *frame, n *parse.RangeNode, dot *origin.Value) {
	declared := len(f.variables)
	defer f.endScope(declared)
	over := e.commands(f, n.Pipe, dot)
	var keys, items origin.List
	for i, item := range over.List() {
		keys = append(keys, &origin.Value{Data: i})
		items = append(items, item)
	}
	for _, key := range over.Keys() {
		item := over.Map()[key]
		keys = append(keys, &origin.Value{Data: key, At: cmp.Or(item, over).Key})
		items = append(items, item)
	}
	if len(items) == 0 {
		e.list(f, n.ElseList, dot)
	}
	for i, item := range items {
		values := origin.List{keys[i], item}[2-len(n.Pipe.Decl):]
		for j, name := range n.Pipe.Decl {
			f.variables = append(f.variables, variable{name: name.Ident[0], value: values[j]})
		}
		e.list(f, n.List, item)
		f.endScope(declared)
		_, breaks := f.jump.(*parse.BreakNode)
		f.jump = nil
		if breaks {
			return
		}
	}
}

func (e *evaluator) pipeline(f *frame, pipe *parse.PipeNode, dot *origin.Value) *origin.Value {
	if pipe == nil {
		return nil
	}
	value := e.commands(f, pipe, dot)
	for _, name := range pipe.Decl {
		switch {
		case !pipe.IsAssign:
			f.variables = append(f.variables, variable{name: name.Ident[0], value: value})
		case e.doubts > 0:
			f.variable(name.Ident[0]).value = &origin.Value{Data: unknown{}}
		default:
			f.variable(name.Ident[0]).value = value
		}
	}
	return value
}

func (f *frame) variable(name string) *variable {
	for i := range slices.Backward(f.variables) {
		if f.variables[i].name == name {
			return &f.variables[i]
		}
	}
	return &variable{}
}

func (e *evaluator) commands(f *frame, pipe *parse.PipeNode, dot *origin.Value) (value *origin.Value) {
	for i, command := range pipe.Cmds {
		var args origin.List
		for _, arg := range command.Args[1:] {
			args = append(args, e.term(f, arg, dot, nil))
		}
		if i > 0 {
			args = append(args, value)
		}
		value = e.term(f, command.Args[0], dot, args)
	}
	return value
}

func (e *evaluator) term(f *frame, node parse.Node, dot *origin.Value, args origin.List) *origin.Value {
	switch n := node.(type) {
	case *parse.DotNode:
		return dot
	case *parse.FieldNode:
		return e.fields(dot, n.Ident, args)
	case *parse.VariableNode:
		return e.fields(f.variable(n.Ident[0]).value, n.Ident[1:], args)
	case *parse.ChainNode:
		return e.fields(e.term(f, n.Node, dot, nil), n.Field, args)
	case *parse.PipeNode:
		return e.pipeline(f, n, dot)
	case *parse.IdentifierNode:
		return e.call(n.Ident, args)
	case *parse.BoolNode:
		return &origin.Value{Data: n.True}
	case *parse.StringNode:
		return &origin.Value{Data: n.Text, At: f.spotOf(n, len(n.Quoted))}
	case *parse.NumberNode:
		number := &origin.Value{Data: n.Float64, At: f.spotOf(n, len(n.Text))}
		if n.IsInt && !strings.Contains(n.Text, ".") {
			number.Data = int(n.Int64)
		}
		return number
	}
	return nil
}

func (e *evaluator) fields(v *origin.Value, names []string, args origin.List) *origin.Value {
	for _, name := range names {
		if isUnknown(v) {
			return v
		}
		child := cmp.Or(v.Map()[name], &origin.Value{})
		if path, isValue := e.paths[v]; isValue {
			e.lastPath = slices.Concat(path, []string{name})
			e.paths[child] = e.lastPath
		}
		v = child
	}
	if call, isMethod := cmp.Or(v, &origin.Value{}).Data.(method); isMethod {
		return call(args)
	}
	return v
}
