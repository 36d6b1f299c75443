// Package yamledit changes values of a YAML document in its text, so that comments, order,
// layout, line ends and encoding stay as they were. Each edit is read back, and refused
// unless it changed exactly what was asked.
package yamledit

import (
	"bytes"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/lists"
)

// ErrLayout says that the document is written in a way which an edit in place cannot keep.
var ErrLayout = errors.New("an anchor or an unusual layout would make the edit change more than it should")

// A Field is an entry of a map.
type Field struct{ Key, Value string }

// Set gives a scalar to the key at path, and adds the maps on the way that are missing.
// Keys compare without case if they do not match as written.
func Set(content []byte, path []string, value string) ([]byte, error) {
	return SetAll(content, []Setting{{path, value}})
}

// A Setting is a scalar for the key at a path.
type Setting struct {
	Path  []string
	Value string
}

// SetAll is Set for many keys. It reads the document once for them all.
func SetAll(content []byte, settings []Setting) ([]byte, error) {
	root := &change{}
	for _, s := range settings {
		root.at(s.Path).scalar = s.Value
	}
	return apply(content, root)
}

// Append adds maps to the end of the list at path, which it adds if it is missing.
func Append(content []byte, path []string, items [][]Field) ([]byte, error) {
	root := &change{}
	root.at(path).items = items
	return apply(content, root)
}

// A change is a scalar to set, items to append, or the changes to a map's entries.
type change struct {
	key     string
	scalar  string
	items   [][]Field
	entries []*change
}

func (c *change) isScalar() bool { return c.items == nil && c.entries == nil }

// at returns the change at a path below this one, which it adds if it is new.
func (c *change) at(path []string) *change {
	for _, key := range path {
		i := slices.IndexFunc(c.entries, func(below *change) bool { return below.key == key })
		if i < 0 {
			i, c.entries = len(c.entries), append(c.entries, &change{key: key})
		}
		c = c.entries[i]
	}
	return c
}

func apply(content []byte, c *change) ([]byte, error) {
	codec := encodingOf(content)
	text, err := codec.NewDecoder().String(string(content))
	if err != nil {
		return nil, err
	}
	doc, err := parse(text)
	if err != nil {
		return nil, err
	}
	splices, ok := doc.edit(entry{value: doc.root, limit: len(doc.lines)}, c)
	if !ok {
		return nil, ErrLayout
	}
	edited := doc.spliced(splices)
	after, err := parse(edited)
	if err != nil || !reflect.DeepEqual(c.expect(plain(doc.root)), plain(after.root)) {
		return nil, ErrLayout
	}
	return codec.NewEncoder().Bytes([]byte(edited))
}

func encodingOf(content []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(content, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(content, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(content, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return encoding.Nop
}

// plain returns a node as maps, lists and strings, with aliases written out. The caller bounds their size.
func plain(n *yaml.Node) any {
	switch {
	case n == nil || blank(n):
		return nil
	case n.Kind == yaml.AliasNode:
		return plain(n.Alias)
	case n.Kind == yaml.ScalarNode:
		return n.Value
	case n.Kind == yaml.SequenceNode:
		return lists.Map(n.Content, plain)
	}
	entries := map[string]any{}
	for entry := range slices.Chunk(n.Content, 2) {
		if entry[0].Tag != "!!merge" {
			entries[entry[0].Value] = plain(entry[1])
			continue
		}
		for _, source := range asList(plain(entry[1])) {
			merged, _ := source.(map[string]any)
			for key, value := range merged {
				if _, ok := entries[key]; !ok {
					entries[key] = value
				}
			}
		}
	}
	return entries
}

func asList(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

// expect returns what a plain value should be after the change.
func (c *change) expect(value any) any {
	if c.isScalar() {
		return c.scalar
	}
	if c.items != nil {
		list := asList(value)
		for _, item := range c.items {
			entries := map[string]any{}
			for _, field := range item {
				entries[field.Key] = field.Value
			}
			list = append(list, entries)
		}
		return list
	}
	entries, ok := value.(map[string]any)
	if !ok {
		entries = map[string]any{}
	}
	keys := slices.Sorted(maps.Keys(entries))
	for _, below := range c.entries {
		key := below.key
		if i := indexOfKey(keys, key); i >= 0 {
			key = keys[i]
		}
		entries[key] = below.expect(entries[key])
	}
	return entries
}

func indexOfKey(keys []string, key string) int {
	if i := slices.Index(keys, key); i >= 0 {
		return i
	}
	return slices.IndexFunc(keys, func(k string) bool { return strings.EqualFold(k, key) })
}

var bare = lazy.Regexp(`^[A-Za-z_]([\w./* -]*[\w./*-])?$`)

// keywords are no strings to some YAML readers.
var keywords = []string{"null", "true", "false", "yes", "no", "on", "off", "y", "n"}

// Quote writes text as a YAML scalar that fits on one line, in a block or between brackets.
func Quote(text string) string {
	switch {
	case bare().MatchString(text) && !slices.Contains(keywords, strings.ToLower(text)):
		return text
	case strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }):
		return strconv.Quote(text) // YAML has each of Go's escapes
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
