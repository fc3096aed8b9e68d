package api

import (
	"fmt"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
)

// A struct tag can't be wrapped, so a type may describe a field with one of these methods instead. The keys are JSON names.
type (
	withFieldDocs interface{ FieldDocs() map[string]string }
	// withFieldValues lists what a field of an answer can hold. Requests aren't checked against it.
	withFieldValues interface{ FieldValues() map[string][]string }
)

// describeFields adds to the schemas what their types say through those methods.
func describeFields(schemas huma.Registry) {
	for name, schema := range schemas.Map() {
		property := func(field string) *huma.Schema {
			if schema.Properties[field] == nil {
				panic(fmt.Sprintf("%s describes a field that it doesn't have: %s", name, field))
			}
			return schema.Properties[field]
		}
		value := reflect.New(schemas.TypeFromRef("#/components/schemas/" + name)).Interface()
		if described, ok := value.(withFieldDocs); ok {
			for field, doc := range described.FieldDocs() {
				property(field).Description = doc
			}
		}
		if listed, ok := value.(withFieldValues); ok {
			for field, values := range listed.FieldValues() {
				for _, value := range values {
					property(field).Enum = append(property(field).Enum, value)
				}
			}
		}
	}
}
