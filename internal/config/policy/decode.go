package policy

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/names"
)

// A decoder lays one file's YAML over a document. What the file leaves out stays as it was,
// so decoding an extended policy first merges maps by key and replaces lists.
type decoder struct {
	*faults
	file string
}

// A custom value decodes itself, and knows its own JSON Schema.
type custom interface {
	decode(d decoder, n *yaml.Node, key string)
	schema() schema
}

func (d decoder) pos(n *yaml.Node) source.Position {
	return source.Position{File: d.file, Line: n.Line, Column: n.Column}
}

func follow(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func blank(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// decode sets v, which stands under key, from n.
func (d decoder) decode(n *yaml.Node, v reflect.Value, key string) {
	n = follow(n)
	if blank(n) || d.full() {
		return
	}
	if c, ok := v.Addr().Interface().(custom); ok {
		c.decode(d, n, key)
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		d.decodeStruct(n, v, key)
	case reflect.Slice:
		d.decodeList(n, v, key)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.decode(n, v.Elem(), key)
	case reflect.Bool:
		if n.Decode(v.Addr().Interface()) != nil {
			d.addf(d.pos(n), "%s is neither true nor false; write one of them", key)
		}
	case reflect.Int:
		position, err := strconv.ParseUint(n.Value, 10, 8)
		if err != nil {
			d.addf(d.pos(n), "%s is no argument's position; write a number, counting from 0", key)
		}
		v.SetInt(int64(position))
	}
}

// decodeList takes a single item as a list of one.
func (d decoder) decodeList(n *yaml.Node, v reflect.Value, key string) {
	items := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode {
		items = slices.DeleteFunc(slices.Clone(n.Content), blank)
	}
	if words, ok := reflect.Zero(v.Type().Elem()).Interface().(vocabulary); ok && (len(items) == 0 || len(items) > maxWords) {
		noun, _ := words.words()
		d.addf(d.pos(n), "%s lists %d values; name each %s that applies once, or remove the key", key, len(items), noun)
		return
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		d.decode(item, v.Index(i), key)
	}
}

func (d decoder) decodeStruct(n *yaml.Node, v reflect.Value, key string) {
	fields := reflect.VisibleFields(v.Type())
	if _, short := fields[0].Tag.Lookup("short"); short && n.Kind == yaml.ScalarNode {
		d.decode(n, v.Field(0), key)
		return
	}
	keys := lists.Map(fields, func(field reflect.StructField) string { return field.Tag.Get("key") })
	before := len(d.list)
	for _, pair := range d.pairs(n, key, strings.ToLower) {
		if i := slices.Index(keys, pair.id); i >= 0 {
			d.decode(pair.value, v.Field(i), keys[i])
		} else {
			d.addf(d.pos(pair.key), "%s", unknown("key", pair.key.Value, keys))
		}
	}
	for i, field := range fields {
		if _, need := field.Tag.Lookup("need"); need && len(d.list) == before && strings.TrimSpace(v.Field(i).Interface().(text).value) == "" {
			d.addf(d.pos(n), "this entry of %s has no %s; add one", key, keys[i])
		}
	}
}

// A pair is an entry of a YAML map. Its id is the form in which keys compare.
type pair struct {
	id         string
	key, value *yaml.Node
}

// pairs returns a map's own entries, and then those that its << keys add.
func (d decoder) pairs(n *yaml.Node, key string, canonical func(string) string) []pair {
	if n.Kind != yaml.MappingNode {
		d.addf(d.pos(n), "%s is not a map; write it as key: value pairs, with a space after each colon", key)
		return nil
	}
	var own, merged []pair
	lines := map[string]int{}
	for entry := range slices.Chunk(n.Content, 2) {
		k, value := follow(entry[0]), follow(entry[1])
		id := canonical(k.Value)
		switch {
		case k.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			for _, item := range value.Content {
				merged = append(merged, d.pairs(follow(item), key, canonical)...)
			}
		case k.Tag == "!!merge":
			merged = append(merged, d.pairs(value, key, canonical)...)
		case k.Kind != yaml.ScalarNode || id == "":
			d.addf(d.pos(k), "a key of %s is no name; put it in quotes, or remove it", key)
		case lines[id] != 0:
			d.addf(d.pos(k), "the key %q repeats that on line %d; keep one of them", k.Value, lines[id])
		default:
			lines[id] = k.Line
			own = append(own, pair{id, k, value})
		}
	}
	for _, p := range merged {
		if lines[p.id] == 0 {
			lines[p.id] = p.key.Line
			own = append(own, p)
		}
	}
	return own
}

func (t *text) decode(d decoder, n *yaml.Node, key string) {
	switch {
	case n.Kind != yaml.ScalarNode:
		d.addf(d.pos(n), "%s takes text here, not a list or a map; put text that begins with [ or { in quotes", key)
	case !strings.HasPrefix(n.Tag, "!!"):
		d.addf(d.pos(n), "YAML reads a leading ! as a tag; put the value in quotes")
	default:
		*t = text{n.Value, d.pos(n)}
	}
}

func (w *word[V]) decode(d decoder, n *yaml.Node, key string) {
	var t text
	t.decode(d, n, key)
	if t.given() && d.known(*new(V), t) {
		w.text = text{strings.ToLower(t.value), t.pos}
	}
}

// known reports whether t is one of v's words, and is a fault if not.
func (d decoder) known(v vocabulary, t text) bool {
	noun, list := v.words()
	if list == nil || slices.Contains(list, strings.ToLower(t.value)) {
		return true
	}
	d.addf(t.pos, "%s", unknown(noun, t.value, list))
	return false
}

func (t *table[K, V]) decode(d decoder, n *yaml.Node, key string) {
	canonical := strings.TrimSpace
	switch any(*new(K)).(type) {
	case ruleWords:
		canonical = strings.ToLower
	case entityKey:
		canonical = names.Key
	}
	if t.index == nil {
		t.index = map[string]int{}
	}
	for _, pair := range d.pairs(n, key, canonical) {
		name := text{strings.TrimSpace(pair.key.Value), d.pos(pair.key)}
		if d.full() || !d.known(*new(K), name) {
			continue
		}
		if t.get(pair.id) == nil {
			t.index[pair.id] = len(t.keys)
			t.keys, t.values = append(t.keys, name), append(t.values, new(V))
		}
		value := t.get(pair.id)
		if w, ok := any(value).(vocabulary); ok && blank(pair.value) {
			noun, list := w.words()
			d.addf(name.pos, "%s has no %s; give it one of %s", name.value, noun, strings.Join(list, ", "))
		}
		d.decode(pair.value, reflect.ValueOf(value).Elem(), name.value)
	}
}

func (word[V]) words() (string, []string) { return (*new(V)).words() }
