package manifest

import (
	"hash/maphash"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// FingerprintOf is what tells two actions apart.
func FingerprintOf(c document.Cursor) uint64 { return fingerprint(c.Node) }

// fingerprint is equal for values that differ only in layout, quoting, key order and empty keys.
func fingerprint(node *yaml.Node) uint64 {
	const prime = 1099511628211
	var sum uint64
	switch document.TypeOf(node) {
	case document.NullType:
	case document.MappingType:
		for i := 0; i < len(node.Content); i += 2 {
			if value := fingerprint(node.Content[i+1]); value != 0 {
				sum += hashText(node.Content[i].Value, value)
			}
		}
	case document.ListType:
		for _, item := range node.Content {
			sum = sum*prime + fingerprint(item) + 1
		}
	default:
		sum = hashText(node.Value, 0)
	}
	return sum
}

// Fingerprints are only compared within one process.
var hashSeed = maphash.MakeSeed()

func hashText(text string, seed uint64) uint64 {
	return maphash.Comparable(hashSeed, [2]uint64{maphash.String(hashSeed, text), seed})
}
