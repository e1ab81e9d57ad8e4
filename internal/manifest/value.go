package manifest

// Value is a YAML value outside any Kubernetes object, read by the same rules as a manifest.
type Value struct{ c cursor }

// Entry is one key of a mapping.
type Entry struct {
	Key   Field[string]
	Value Value
}

// ParseValue reads a file that holds one YAML document.
func ParseValue(input Input) (Value, *Unread) {
	if input.Err != nil {
		return Value{}, new(unreadFile(input))
	}
	file := NewFile(input.Name, input.Data)
	docs := append(split(file), document{file: file, line: 1, column: 1})
	if len(docs) > 2 {
		return Value{}, docs[1].unread(1, "a second document starts here", "join them into one")
	}
	t, problem := parse(docs[0])
	if problem != nil {
		return Value{}, problem
	}
	for _, lost := range t.overwritten {
		for _, o := range lost {
			if line := docs[0].line + o.winner.Line - 1; !o.byMerge && (problem == nil || line < problem.Line) {
				problem = docs[0].unread(o.winner.Line, o.winner.Value+" is written twice", "remove one of them")
			}
		}
	}
	if problem != nil {
		return Value{}, problem
	}
	return Value{t.top()}, nil
}

// Place is where the value is written.
func (v Value) Place() Place { return v.c.place() }

// Text returns a scalar as it is written.
func (v Value) Text() (string, bool) {
	kind := typeOf(v.c.node)
	return v.c.text(), kind != mappingType && kind != listType
}

// Entries returns the keys of a mapping. A value that is left out has none.
func (v Value) Entries() ([]Entry, bool) {
	var entries []Entry
	for key, value := range v.c.entries() {
		entries = append(entries, Entry{Field[string]{key, value.placeOf(value.key)}, Value{value}})
	}
	return entries, !v.c.written() || typeOf(v.c.node) == mappingType
}

// Items returns the items of a list. A value that is left out has none.
func (v Value) Items() ([]Value, bool) {
	var items []Value
	for item := range v.c.items() {
		items = append(items, Value{item})
	}
	return items, !v.c.written() || typeOf(v.c.node) == listType
}
