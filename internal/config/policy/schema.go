package policy

import "reflect"

type schema = map[string]any

// Schema returns the JSON Schema of a policy file, ready to be encoded.
func Schema() map[string]any {
	root := schemaOf(reflect.TypeFor[document]())
	root["$schema"] = "http://json-schema.org/draft-07/schema#"
	root["title"] = "idlint policy"
	root["description"] = "A repository's identifier standard, kept in " + FileNames[0] + "."
	return root
}

// schemaOf mirrors [decoder.decode].
func schemaOf(t reflect.Type) schema {
	if c, ok := reflect.New(t).Interface().(custom); ok {
		return c.schema()
	}
	switch t.Kind() {
	case reflect.Struct:
		return structSchema(t)
	case reflect.Slice:
		item := schemaOf(t.Elem())
		return schema{"anyOf": []schema{{"type": []string{"array", "null"}, "items": item}, item}}
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Bool:
		return schema{"type": "boolean"}
	default:
		return schema{"type": "integer", "minimum": 0}
	}
}

func structSchema(t reflect.Type) schema {
	properties := schema{}
	object := schema{"type": []string{"object", "null"}, "properties": properties, "additionalProperties": false}
	var required []string
	for _, field := range reflect.VisibleFields(t) {
		key, property := field.Tag.Get("key"), schemaOf(field.Type)
		property["description"] = field.Tag.Get("doc")
		properties[key] = property
		if _, need := field.Tag.Lookup("need"); need {
			required = append(required, key)
			object["required"] = required
		}
	}
	if _, short := t.Field(0).Tag.Lookup("short"); short {
		return schema{"anyOf": []schema{object, schemaOf(t.Field(0).Type)}}
	}
	return object
}

func (*text) schema() schema { return schema{"type": "string"} }

func (w *word[V]) schema() schema {
	_, list := w.words()
	return schema{"type": "string", "enum": list}
}

func (*table[K, V]) schema() schema {
	object := schema{"type": []string{"object", "null"}, "additionalProperties": schemaOf(reflect.TypeFor[V]())}
	if _, keys := (*new(K)).words(); keys != nil {
		object["propertyNames"] = schema{"enum": keys}
	}
	return object
}
