package helm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/Masterminds/sprig/v3"
	yaml2 "go.yaml.in/yaml/v2"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/origin"
)

// call has the functions that pass a value on, and so keep its spot. What the others give has none.
func (e *evaluator) call(name string, args origin.List) *origin.Value {
	if result, handled := choose(name, args); handled {
		return result
	}
	if result, handled := collect(name, args); handled {
		return result
	}
	if slices.ContainsFunc(args, isUnknown) {
		return &origin.Value{Data: unknown{}}
	}
	switch name {
	case "include":
		return e.run(first(args).String(), last(args)).Value()
	case "tpl":
		return e.expand(first(args).Rope(), last(args)).Value()
	case "index", "get":
		return e.index(first(args), args[min(1, len(args)):])
	case "dig":
		if found := last(args).Get((&origin.Value{Data: args[:max(len(args)-2, 0)]}).Strings()...); found != nil || len(args) < 2 {
			return found
		}
		return args[len(args)-2]
	}
	if result, handled := layOut(name, args); handled {
		return result
	}
	result := compute(name, args)
	// A conversion leaves the value where it was written.
	if len(args) == 1 && result.IsScalar() && args[0].IsScalar() && (strings.Trim(result.String(), `"'`) == args[0].String() || document.HasPlaceholder(args[0].String())) {
		result.At = args[0].At
	}
	return result
}

func first(args origin.List) *origin.Value { return append(args[:len(args):len(args)], nil)[0] }

func last(args origin.List) *origin.Value {
	if len(args) == 0 {
		return nil
	}
	return args[len(args)-1]
}

func (e *evaluator) index(v *origin.Value, keys origin.List) *origin.Value {
	for _, key := range keys {
		if v.List() != nil {
			v = v.Get("[" + key.String() + "]")
		} else {
			v = e.fields(v, []string{key.String()}, nil)
		}
	}
	return v
}

func isTrue(v *origin.Value) bool {
	if v.IsNull() {
		return false
	}
	if !v.IsScalar() {
		return len(v.Map())+len(v.List()) > 0
	}
	return !reflect.ValueOf(v.Data).IsZero()
}

// choose has the functions that return one of their arguments.
func choose(name string, args origin.List) (_ *origin.Value, handled bool) {
	firstThatIs := func(truth bool, candidates origin.List) *origin.Value {
		for _, v := range candidates {
			if isUnknown(v) || isTrue(v) == truth {
				return v
			}
		}
		return last(candidates)
	}
	switch name {
	case "and":
		return firstThatIs(false, args), true
	case "or", "coalesce":
		return firstThatIs(true, args), true
	case "default":
		return firstThatIs(true, origin.List{last(args), first(args)}), true
	case "required":
		return last(args), true
	case "ternary":
		if len(args) != 3 || isUnknown(args[2]) {
			return &origin.Value{Data: unknown{}}, true
		}
		if isTrue(args[2]) {
			return args[0], true
		}
		return args[1], true
	}
	return nil, false
}

// collect has the functions that build mappings and lists.
func collect(name string, args origin.List) (_ *origin.Value, handled bool) {
	target := first(args)
	rest := args[min(1, len(args)):]
	entries := origin.Map{}
	switch name {
	case "dict":
		for pair := range slices.Chunk(args, 2) {
			entries[pair[0].String()] = cmp.Or(last(pair[1:]), &origin.Value{})
		}
	case "lookup": // there is no cluster
	case "list", "tuple":
		return &origin.Value{Data: append(origin.List{}, args...)}, true
	case "append", "mustAppend":
		return &origin.Value{Data: slices.Concat(target.List(), rest)}, true
	case "concat":
		items := origin.List{}
		for _, list := range args {
			items = append(items, list.List()...)
		}
		return &origin.Value{Data: items}, true
	case "deepCopy", "mustDeepCopy":
		return deepCopy(target), true
	case "omit", "pick":
		maps.Copy(entries, target.Map())
		named := (&origin.Value{Data: rest}).Strings()
		maps.DeleteFunc(entries, func(key string, _ *origin.Value) bool { return slices.Contains(named, key) == (name == "omit") })
	case "set":
		if target.Map() != nil && len(rest) == 2 {
			target.Map()[rest[0].String()] = cmp.Or(deepCopy(rest[1]), &origin.Value{}) // a copy, so that no mapping holds itself
		}
		return target, true
	case "unset":
		delete(target.Map(), first(rest).String())
		return target, true
	case "merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite":
		for _, source := range rest {
			mergeInto(target, deepCopy(source), strings.HasSuffix(name, "Overwrite"))
		}
		return target, true
	default:
		return nil, false
	}
	return &origin.Value{Data: entries}, true
}

func deepCopy(v *origin.Value) *origin.Value {
	return v.Transformed(func(scalar *origin.Value) *origin.Value { return new(*scalar) })
}

func mergeInto(target, source *origin.Value, overwrite bool) {
	if target.Map() == nil {
		return
	}
	for key, value := range source.Map() {
		own := target.Map()[key]
		if own.Map() != nil && value.Map() != nil {
			mergeInto(own, value, overwrite)
		} else if overwrite || !isTrue(own) {
			target.Map()[key] = value
		}
	}
}

// layOut has the functions that move text about, and that turn it into YAML and back.
func layOut(name string, args origin.List) (_ *origin.Value, handled bool) {
	const widest = 1000
	v := last(args)
	switch name {
	case "indent", "nindent":
		spaces, _ := strconv.Atoi(first(args).String())
		rope := v.Rope().Indented(min(max(spaces, 0), widest))
		if name == "nindent" {
			rope = append(origin.Made("\n", origin.Spot{}), rope...)
		}
		return rope.Value(), true
	case "trim":
		text := v.String()
		from := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
		return v.Rope().Slice(from, from+len(strings.TrimSpace(text))).Value(), true
	case "toYaml", "mustToYaml":
		return dump(v), true
	case "fromYaml", "fromJson", "fromYamlArray", "fromJsonArray":
		root, _ := v.Rope().Text("").Root() // helm, too, goes on
		return cmp.Or(root, &origin.Value{Data: origin.Map{}}), true
	}
	return nil, false
}

// dump writes YAML as helm does: by way of JSON, so that a whole number has no fraction.
func dump(v *origin.Value) *origin.Value {
	plain := v.Transformed(func(scalar *origin.Value) *origin.Value {
		switch data := scalar.Data.(type) {
		case method:
			return &origin.Value{}
		case float64:
			if data == math.Trunc(data) && math.Abs(data) < 1<<62 {
				return &origin.Value{Data: int64(data)}
			}
		}
		return scalar
	}).Plain()
	text, err := yaml2.Marshal(plain)
	if err != nil {
		return &origin.Value{Data: unknown{}}
	}
	return origin.Dumped(strings.TrimSuffix(string(text), "\n"), cmp.Or(v, &origin.Value{})).Value()
}

// plainFunctions work on data without spots. Those that are random, slow or read the machine are left out, and so give an unknown.
var plainFunctions = sync.OnceValue(func() map[string]any {
	functions := sprig.HermeticTxtFuncMap()
	maps.DeleteFunc(functions, func(name string, _ any) bool {
		return strings.HasPrefix(name, "gen") || strings.HasPrefix(name, "rand") ||
			slices.Contains([]string{"bcrypt", "htpasswd", "derivePassword", "encryptAES", "shuffle", "fail"}, name)
	})
	maps.Copy(functions, map[string]any{
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"len": func(v any) int { return reflect.ValueOf(v).Len() },
		"eq": func(a any, others ...any) bool {
			return slices.ContainsFunc(others, func(b any) bool { return order(a, b) == 0 })
		},
		"ne": func(a, b any) bool { return order(a, b) != 0 },
		"lt": func(a, b any) bool { return order(a, b) < 0 },
		"le": func(a, b any) bool { return order(a, b) <= 0 },
		"gt": func(a, b any) bool { return order(a, b) > 0 },
		"ge": func(a, b any) bool { return order(a, b) >= 0 },
		"toJson": func(v any) (string, error) {
			text, err := json.Marshal(v)
			return string(text), err
		},
	})
	return functions
})

func order(a, b any) int {
	_, isText := a.(string)
	x, errA := strconv.ParseFloat(fmt.Sprint(a), 64)
	y, errB := strconv.ParseFloat(fmt.Sprint(b), 64)
	if errA == nil && errB == nil && !isText {
		return cmp.Compare(x, y)
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

func compute(name string, args origin.List) (result *origin.Value) {
	result = &origin.Value{Data: unknown{}}
	switch name { // these two are asked of large mappings, which need no copy for it
	case "not", "empty":
		return &origin.Value{Data: !isTrue(last(args))}
	case "hasKey":
		_, has := first(args).Map()[last(args).String()]
		return &origin.Value{Data: has}
	}
	function := reflect.ValueOf(plainFunctions()[name])
	if !function.IsValid() {
		return result
	}
	defer func() { _ = recover() }() // arguments that do not suit it leave the result unknown
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		wanted := function.Type().In(min(i, function.Type().NumIn()-1))
		if function.Type().IsVariadic() && i >= function.Type().NumIn()-1 {
			wanted = wanted.Elem()
		}
		in[i] = reflect.Zero(wanted)
		if !arg.IsNull() {
			in[i] = reflect.ValueOf(arg.Plain()).Convert(wanted)
		}
	}
	out := function.Call(in)
	if len(out) == 2 && !out[1].IsNil() {
		return result
	}
	if kind := out[0].Kind(); kind == reflect.Pointer || kind == reflect.Struct {
		return result
	}
	if texts, isMap := out[0].Interface().(map[string]string); isMap { // as split gives
		entries := map[string]any{}
		for key, text := range texts {
			entries[key] = text
		}
		return origin.New(entries, origin.Spot{})
	}
	return origin.New(out[0].Interface(), origin.Spot{})
}
