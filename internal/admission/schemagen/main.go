// Command schemagen writes the table of known fields from k8s.io/api, which is too large to link.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	apps "k8s.io/api/apps/v1"
	autoscaling "k8s.io/api/autoscaling/v2"
	batch "k8s.io/api/batch/v1"
	core "k8s.io/api/core/v1"
	policy "k8s.io/api/policy/v1"
)

func main() {
	if err := os.WriteFile("schema.txt", []byte(generate()), 0o644); err != nil {
		log.Fatal(err)
	}
}

// table maps a type's name to its fields, each written name:type.
type table map[string][]string

func generate() string {
	types := table{}
	for _, root := range []any{
		apps.Deployment{}, apps.StatefulSet{}, apps.DaemonSet{}, batch.Job{}, batch.CronJob{}, core.Pod{},
		policy.PodDisruptionBudget{}, autoscaling.HorizontalPodAutoscaler{}, core.Service{}, core.ResourceQuota{},
	} {
		types.name(reflect.TypeOf(root))
	}
	var out strings.Builder
	out.WriteString("# Generated from k8s.io/api by `make generate`. Do not edit.\n")
	for _, name := range slices.Sorted(maps.Keys(types)) {
		fmt.Fprintln(&out, name, strings.Join(types[name], " "))
	}
	return out.String()
}

// name returns how the table refers to a type, and adds the type if it is a new struct.
func (t table) name(typ reflect.Type) string {
	switch typ.Name() {
	case "IntOrString":
		return "count"
	case "Quantity":
		return "quantity"
	case "Time", "FieldsV1", "RawExtension":
		return "any"
	}
	switch typ.Kind() {
	case reflect.Pointer:
		return t.name(typ.Elem())
	case reflect.Slice:
		return "[]" + t.name(typ.Elem())
	case reflect.Map:
		return "{}" + t.name(typ.Elem())
	case reflect.Struct:
		if _, known := t[typ.Name()]; !known {
			t[typ.Name()] = nil // ends recursion
			t[typ.Name()] = t.fields(typ)
		}
		return typ.Name()
	default:
		return typ.Kind().String()
	}
}

func (t table) fields(typ reflect.Type) []string {
	var fields []string
	for field := range typ.Fields() {
		switch key, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case key == "" && field.Anonymous:
			fields = append(fields, t.fields(field.Type)...)
		case key == "status":
			fields = append(fields, "status:any")
		case key != "" && key != "-":
			fields = append(fields, key+":"+t.name(field.Type))
		}
	}
	return fields
}
