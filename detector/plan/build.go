package plan

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
)

// ValueOf builds a Value from Go data: strings, numbers, booleans, slices and string-keyed maps of them, named types and
// pointers included, and other Values, which keep their marks. A nil pointer is null. Any other type is unknown.
func ValueOf(data any) Value {
	if v, ok := data.(Value); ok {
		return Value{data: v.data, unknown: v.unknown, sensitive: v.sensitive}
	}
	if number, ok := data.(json.Number); ok {
		return Value{data: number}
	}
	switch from := reflect.ValueOf(data); {
	case !from.IsValid(), from.Kind() == reflect.Pointer && from.IsNil():
		return Value{}
	case from.Kind() == reflect.Pointer:
		return ValueOf(from.Elem().Interface())
	case from.Kind() == reflect.String:
		return Value{data: from.String()}
	case from.Kind() == reflect.Bool:
		return Value{data: from.Bool()}
	case from.CanInt():
		return Value{data: json.Number(strconv.FormatInt(from.Int(), 10))}
	case from.CanUint():
		return Value{data: json.Number(strconv.FormatUint(from.Uint(), 10))}
	case from.CanFloat():
		return Value{data: json.Number(strconv.FormatFloat(from.Float(), 'f', -1, 64))}
	case from.Kind() == reflect.Slice:
		list, unknown, sensitive := make([]any, from.Len()), make([]any, from.Len()), make([]any, from.Len())
		for i := range list {
			part := ValueOf(from.Index(i).Interface())
			list[i], unknown[i], sensitive[i] = part.data, part.unknown, part.sensitive
		}
		return Value{data: list, unknown: unknown, sensitive: sensitive}
	case from.Kind() == reflect.Map:
		object, unknown, sensitive := map[string]any{}, map[string]any{}, map[string]any{}
		for entry := from.MapRange(); entry.Next(); {
			key, part := fmt.Sprint(entry.Key().Interface()), ValueOf(entry.Value().Interface())
			object[key] = part.data
			if part.unknown != nil {
				unknown[key] = part.unknown
			}
			if part.sensitive != nil {
				sensitive[key] = part.sensitive
			}
		}
		return Value{data: object, unknown: unknown, sensitive: sensitive}
	}
	return Unknown()
}

// AsSensitive returns the value marked sensitive as a whole.
func (v Value) AsSensitive() Value {
	v.sensitive = true
	return v
}

// AsPartial returns the value as an incomplete picture of an object: an attribute that it lacks is unknown, not null.
func (v Value) AsPartial() Value {
	v.partial = true
	return v
}
