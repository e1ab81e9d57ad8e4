package document

import (
	"bytes"
	"slices"
)

// These look for what makes it unsafe to read a document in parts, without parsing it. They err towards yes.

const maxFlowDepth = 40

// mayPassLimits reports whether only a whole parse can tell that the text is within the limits, and has the lines that it seems to.
func (d Document) mayPassLimits() bool {
	return d.hasOddBreaks() || MayUseAliases(d.text) || nestsDeeply(d.text)
}

// oddBreaks are the line ends that YAML 1.1 has beside "\n". They come with text that is pasted in.
const oddBreaks = "\u0085\u2028\u2029"

func hasOddBreaks(text []byte) bool {
	return slices.ContainsFunc([]rune(oddBreaks), func(end rune) bool { return bytes.ContainsRune(text, end) })
}

// MayUseAliases reports whether some name follows both a & and a *, each where a value could start.
func MayUseAliases(text []byte) bool {
	anchors := map[string]bool{}
	eachName(text, '&', func(name []byte) { anchors[string(name)] = true })
	found := false
	if len(anchors) > 0 {
		eachName(text, '*', func(name []byte) { found = found || anchors[string(name)] })
	}
	return found
}

func eachName(text []byte, mark byte, see func(name []byte)) {
	for at := 0; ; {
		next := bytes.IndexByte(text[at:], mark)
		at += next + 1
		if next < 0 {
			return
		}
		end := at
		for end < len(text) && (text[end]|0x20 >= 'a' && text[end]|0x20 <= 'z' || text[end] >= '0' && text[end] <= '9') {
			end++
		}
		startsValue := at == 1 || bytes.IndexByte([]byte(" \t\n[{,:?"), text[at-2]) >= 0
		if startsValue && at < len(text) && text[at] > ' ' {
			see(text[at:max(end, at+1)])
		}
	}
}

// isDeep reports whether a line's indentation and dashes alone come near the limit on nesting.
func isDeep(line []byte) bool {
	const deepest = maxDepth - 2*maxFlowDepth - 4 // stray closing brackets can hide as many open ones again
	return len(line) > deepest && line[deepest] <= '?' && len(bytes.TrimLeft(line[:deepest+1], "- ?:")) == 0
}

func nestsDeeply(text []byte) bool {
	depth := 0
	for chunk := range slices.Chunk(text, 512) {
		opened := bytes.Count(chunk, []byte("[")) + bytes.Count(chunk, []byte("{"))
		switch {
		case depth+opened == 0:
		case depth+opened <= maxFlowDepth:
			depth = max(depth+opened-bytes.Count(chunk, []byte("]"))-bytes.Count(chunk, []byte("}")), 0)
		default:
			var deepest int
			depth, deepest = followBrackets(chunk, depth)
			if deepest > maxFlowDepth {
				return true
			}
		}
	}
	return false
}

func followBrackets(text []byte, depth int) (atEnd, deepest int) {
	for _, b := range text {
		switch b {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return depth, deepest
}
