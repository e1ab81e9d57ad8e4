package document

import (
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Type is what sort of value a node holds.
type Type int

// The types.
const (
	NullType Type = iota
	StringType
	BoolType
	NumberType
	MappingType
	ListType
)

// TypeOf reads a node by YAML 1.1, as kubectl does: "no" is a boolean and 010 is 8.
func TypeOf(node *yaml.Node) Type {
	switch {
	case node == nil:
		return NullType
	case node.Kind == yaml.MappingNode:
		return MappingType
	case node.Kind == yaml.SequenceNode:
		return ListType
	case node.Style&yaml.TaggedStyle != 0:
		if node.Tag != "!!int" && node.Tag != "!!float" && node.Tag != "!!bool" && node.Tag != "!!null" {
			return StringType
		}
	case node.Style != 0:
		return StringType
	}
	if isNullWord(node.Value) {
		return NullType
	}
	if _, ok := ParseBool(node.Value); ok {
		return BoolType
	}
	if _, ok := ParseNumber(node.Value); ok {
		return NumberType
	}
	return StringType
}

func isNullWord(text string) bool {
	return text == "" || text == "~" || text == "null" || text == "Null" || text == "NULL"
}

// IsNull reports whether a node is missing or null. It spares most values the tests for a number.
func IsNull(node *yaml.Node) bool {
	return node == nil || isNullWord(node.Value) && TypeOf(node) == NullType
}

// ParseBool reads the booleans of YAML 1.1.
func ParseBool(text string) (value, ok bool) {
	switch text {
	case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		return true, true
	case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return false, true
	}
	return false, false
}

// ParseNumber reads the numbers of YAML 1.1.
func ParseNumber(text string) (float64, bool) {
	if text == "" || (text[0] < '0' || text[0] > '9') && text[0] != '+' && text[0] != '-' && text[0] != '.' {
		return 0, false
	}
	if last := text[len(text)-1]; last == 'i' || last == 'm' || last == '%' || last == 's' {
		return 0, false // the usual units, whose failed parse would cost an error each
	}
	if text[0] > '0' && len(text) < 10 && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) { // most numbers
		whole, _ := strconv.Atoi(text)
		return float64(whole), true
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

// WholeNumber accepts what the API server takes for an integer of that many bits: 10.0 and 1e1 too.
func WholeNumber(text string, bits int) (int, bool) {
	number, ok := ParseNumber(text)
	if limit := math.Ldexp(1, bits-1); !ok || number != math.Trunc(number) || number >= limit || number < -limit {
		return 0, false
	}
	return int(number), true
}

// IsString reports whether kubectl reads a scalar as a string.
func IsString(node *yaml.Node) bool { return TypeOf(node) == StringType }

// ScalarOf reads a scalar as kubectl and Helm do: nil, a bool, a float64 or a string.
func ScalarOf(node *yaml.Node) any {
	switch TypeOf(node) {
	case NullType:
		return nil
	case BoolType:
		value, _ := ParseBool(node.Value)
		return value
	case NumberType:
		value, _ := ParseNumber(node.Value)
		return value
	default:
		return node.Value
	}
}
