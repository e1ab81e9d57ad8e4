package document

import "strconv"

// fieldPath is a path within an object. The same few hundred recur in every object, so each is
// built once and then found through its parent. One tree of them serves one goroutine.
type fieldPath struct {
	text string
	// keys chains the children of a mapping by a few bits of their names. This is asked so often that a map costs more.
	keys     *[16]*fieldPath
	keyCount int
	name     string
	next     *fieldPath
	items    []*fieldPath
}

// mostRemembered bounds the children of one path, as label keys and long lists do not recur.
const mostRemembered = 256

func (p *fieldPath) String() string {
	if p == nil {
		return ""
	}
	return p.text
}

func (p *fieldPath) join(key string) string {
	if p.String() == "" {
		return key
	}
	return p.text + "." + key
}

// key is nil for nil, which is the path of a cursor that has no use for one.
func (p *fieldPath) key(key string) *fieldPath {
	if p == nil {
		return nil
	}
	if p.keys == nil {
		p.keys = new([16]*fieldPath)
	}
	bits := len(key)
	if key != "" {
		bits += int(key[0]) + 3*int(key[len(key)-1])
	}
	chain := &p.keys[bits%len(p.keys)]
	for child := *chain; child != nil; child = child.next {
		if child.name == key {
			return child
		}
	}
	child := &fieldPath{text: p.join(key), name: key}
	if p.keyCount < mostRemembered {
		p.keyCount++
		child.next = *chain
		*chain = child
	}
	return child
}

func (p *fieldPath) item(i int) *fieldPath {
	if p == nil {
		return nil
	}
	if i < len(p.items) {
		return p.items[i]
	}
	child := &fieldPath{text: p.text + "[" + strconv.Itoa(i) + "]"}
	if i == len(p.items) && i < mostRemembered {
		p.items = append(p.items, child)
	}
	return child
}
