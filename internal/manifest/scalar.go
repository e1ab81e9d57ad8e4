package manifest

import (
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

type valueType int

const (
	nullType valueType = iota
	stringType
	boolType
	numberType
	mappingType
	listType
)

// typeOf reads a node by YAML 1.1, as kubectl does: "no" is a boolean and 010 is 8.
func typeOf(node *yaml.Node) valueType {
	switch {
	case node == nil:
		return nullType
	case node.Kind == yaml.MappingNode:
		return mappingType
	case node.Kind == yaml.SequenceNode:
		return listType
	case node.Style&yaml.TaggedStyle != 0:
		if node.Tag != "!!int" && node.Tag != "!!float" && node.Tag != "!!bool" && node.Tag != "!!null" {
			return stringType
		}
	case node.Style != 0:
		return stringType
	}
	if isNullWord(node.Value) {
		return nullType
	}
	if _, ok := parseBool(node.Value); ok {
		return boolType
	}
	if _, ok := parseNumber(node.Value); ok {
		return numberType
	}
	return stringType
}

func isNullWord(text string) bool {
	return text == "" || text == "~" || text == "null" || text == "Null" || text == "NULL"
}

// IsNull reports whether a node is missing or null. It spares most values the tests for a number.
func IsNull(node *yaml.Node) bool {
	return node == nil || isNullWord(node.Value) && typeOf(node) == nullType
}

func parseBool(text string) (value, ok bool) {
	switch text {
	case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		return true, true
	case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return false, true
	}
	return false, false
}

func parseNumber(text string) (float64, bool) {
	if text == "" || !strings.ContainsRune("+-.0123456789", rune(text[0])) {
		return 0, false
	}
	if last := text[len(text)-1]; last == 'i' || last == 'm' || last == '%' || last == 's' {
		return 0, false // the usual units, whose failed parse would cost an error each
	}
	text = strings.ReplaceAll(text, "_", "")
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return float64(whole), true
	}
	if strings.Trim(text, "+-.0123456789eE") != "" {
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

// wholeNumber accepts what the API server takes for an integer of that many bits: 10.0 and 1e1 too.
func wholeNumber(text string, bits int) (int, bool) {
	number, ok := parseNumber(text)
	if limit := math.Ldexp(1, bits-1); !ok || number != math.Trunc(number) || number >= limit || number < -limit {
		return 0, false
	}
	return int(number), true
}
