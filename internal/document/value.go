package document

// Value is a YAML value outside any Kubernetes object, read by the same rules as a manifest.
type Value struct{ c Cursor }

// Entry is one key of a mapping.
type Entry struct {
	Key   Field[string]
	Value Value
}

// ParseValue reads a file that holds one YAML document.
func ParseValue(input Input) (Value, *Unread) {
	if input.Err != nil {
		return Value{}, input.unread()
	}
	file := NewFile(input.Name, input.Data)
	docs := append(file.Documents(), Document{file: file, line: 1, column: 1})
	if len(docs) > 2 {
		return Value{}, docs[1].Unread(1, "a second document starts here", "join them into one")
	}
	t, problem := docs[0].Parse(nil)
	if problem != nil {
		return Value{}, problem
	}
	for _, lost := range t.overwritten {
		for _, o := range lost {
			if line := docs[0].line + o.Winner.Line - 1; !o.ByMerge && (problem == nil || line < problem.Line) {
				problem = docs[0].Unread(o.Winner.Line, o.Winner.Value+" is written twice", "remove one of them")
			}
		}
	}
	if problem != nil {
		return Value{}, problem
	}
	return Value{t.Top()}, nil
}

// Cursor reads the value as part of an object.
func (v Value) Cursor() Cursor { return v.c }

// Place is where the value is written.
func (v Value) Place() Place { return v.c.Place() }

// Text returns a scalar as it is written.
func (v Value) Text() (string, bool) {
	kind := TypeOf(v.c.Node)
	return v.c.Text(), kind != MappingType && kind != ListType
}

// Entries returns the keys of a mapping. A value that is left out has none.
func (v Value) Entries() ([]Entry, bool) {
	var entries []Entry
	for key, value := range v.c.Entries() {
		entries = append(entries, Entry{Field[string]{key, value.KeyPlace()}, Value{value}})
	}
	return entries, !v.c.Written() || TypeOf(v.c.Node) == MappingType
}

// Items returns the items of a list. A value that is left out has none.
func (v Value) Items() ([]Value, bool) {
	var items []Value
	for item := range v.c.Items() {
		items = append(items, Value{item})
	}
	return items, !v.c.Written() || TypeOf(v.c.Node) == ListType
}
