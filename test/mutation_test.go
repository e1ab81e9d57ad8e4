package test

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

var mutations = flag.Int("mutations", 300, "how many damaged inputs to try")

// Byte fuzzing seldom gets past the parser. This damages the structure of sound inputs instead, and a panic fails it.
func TestDamagedObjectsNeverPanic(t *testing.T) {
	var inputs []string
	for _, pattern := range []string{"../examples/*/*.yaml", "testdata/reports/*/*.yaml", "testdata/recordings/status-*/*.yaml", "testdata/recordings/drain-*/*.yaml"} {
		found, _ := filepath.Glob(pattern)
		inputs = append(inputs, found...)
	}
	for seed := range *mutations {
		dice := rand.New(rand.NewPCG(uint64(seed), 0))
		input := inputs[dice.IntN(len(inputs))]
		command := everyOutput[dice.IntN(len(everyOutput))]
		if strings.Contains(input, "status-") && dice.IntN(2) == 0 {
			command = "status -o json"
		}
		var text strings.Builder
		for document := range strings.SplitSeq(readFile(t, input), "\n---\n") {
			var root yaml.Node
			if yaml.Unmarshal([]byte(document), &root) == nil && len(root.Content) > 0 {
				damage(dice, root.Content[0], 10+dice.IntN(150))
				damaged, _ := yaml.Marshal(&root)
				text.WriteString("---\n" + string(damaged))
			}
		}
		if status, _, stderr := run(t, text.String(), append(strings.Fields(command), "-")...); status > 2 || strings.Contains(stderr, "unsupported value") {
			t.Errorf("seed %d, %s of %s: exit status %d: %s", seed, command, input, status, stderr)
		}
	}
}

// damage replaces about one value in so many.
func damage(dice *rand.Rand, node *yaml.Node, oneIn int) {
	values := []string{"null", "null", "{}", "[]", "[{}]", "[null]", "0", "-1", "1", "7", "2147483647", "true", `""`, "x", "100%", "0%", "1970-01-01T00:00:00Z", "9999-12-31T00:00:00Z"}
	for i, child := range node.Content {
		switch {
		case node.Kind == yaml.MappingNode && i%2 == 0:
		case dice.IntN(oneIn) == 0:
			var other yaml.Node
			_ = yaml.Unmarshal([]byte(values[dice.IntN(len(values))]), &other) // each is sound
			node.Content[i] = other.Content[0]
		default:
			damage(dice, child, oneIn)
		}
	}
}
