package yamledit

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/idlint/idlint/internal/base/lists"
)

// An entry is a value, with what it takes to add lines to it.
type entry struct {
	key, value *yaml.Node // key is nil for the root
	limit      int        // the first line after it
}

// edit returns the splices that make a change to an entry, and whether it knew how.
func (d *document) edit(at entry, c *change) (splices []splice, ok bool) {
	if at.value == nil {
		return []splice{d.insertLines(len(d.lines)-1, c.block(0, d.step()))}, true
	}
	missing := &change{scalar: c.scalar, items: c.items}
	for _, below := range c.entries {
		child, exists := at.child(below.key)
		if !exists {
			missing.entries = append(missing.entries, below)
			continue
		}
		more, ok := d.edit(child, below)
		if !ok {
			return nil, false
		}
		splices = append(splices, more...)
	}
	if c.entries != nil && missing.entries == nil {
		return splices, true
	}
	last, ok := d.add(at, missing)
	return append(splices, last), ok
}

// add makes a change of whose keys an entry has none.
func (d *document) add(at entry, c *change) (splice, bool) {
	n := at.value
	switch {
	case c.isScalar():
		return d.replace(n, c.inline())
	case n.Kind == yaml.AliasNode:
		return d.replace(n, "{<<: *"+n.Value+", "+c.inline()+"}")
	case blank(n):
		return d.insertLines(at.key.Line, c.block(at.key.Column-1+d.step(), d.step())), true
	case flow(n):
		return d.insertInBrackets(n, c.inline())
	case n.Kind == yaml.ScalarNode:
		return splice{}, false
	}
	indent := indentOf(d.line(n.Content[0].Line))
	last := d.lastLine(n.Content[0].Line, at.limit, indent)
	if at.key == nil {
		last = d.lastCommentLine(last)
	}
	return d.insertLines(last, c.block(indent, d.step())), true
}

// lastCommentLine passes over the comments that close a document, so that a new top-level key comes last.
func (d *document) lastCommentLine(last int) int {
	for number := last + 1; number < len(d.lines); number++ {
		if line := strings.TrimSpace(d.line(number)); strings.HasPrefix(line, "#") {
			last = number
		} else if line != "" {
			break
		}
	}
	return last
}

func (p entry) child(key string) (entry, bool) {
	if p.value.Kind != yaml.MappingNode {
		return entry{}, false
	}
	var keys []string
	for entry := range slices.Chunk(p.value.Content, 2) {
		keys = append(keys, entry[0].Value)
	}
	i := indexOfKey(keys, key)
	if i < 0 {
		return entry{}, false
	}
	child := entry{p.value.Content[2*i], p.value.Content[2*i+1], p.limit}
	if i+1 < len(keys) {
		child.limit = p.value.Content[2*i+2].Line
	}
	return child, true
}

// replace puts text in the place of an alias or a scalar, within any quotes that it has.
func (d *document) replace(n *yaml.Node, text string) (splice, bool) {
	at, old := d.offset(n), n.Value
	if n.Kind == yaml.AliasNode {
		old = "*" + old
	} else if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		at++
	}
	return splice{start: at, end: at + len(old), text: text}, strings.HasPrefix(d.text[at:], old)
}

// inline writes the change as what stands between brackets.
func (c *change) inline() string {
	if c.isScalar() {
		return Quote(c.scalar)
	}
	var parts []string
	for _, below := range c.entries {
		parts = append(parts, below.inlineEntry())
	}
	for _, item := range c.items {
		parts = append(parts, "{"+strings.Join(entries(item), ", ")+"}")
	}
	return strings.Join(parts, ", ")
}

// inlineEntry writes the change with its key.
func (c *change) inlineEntry() string {
	switch {
	case c.entries != nil:
		return Quote(c.key) + ": {" + c.inline() + "}"
	case c.items != nil:
		return Quote(c.key) + ": [" + c.inline() + "]"
	}
	return Quote(c.key) + ": " + c.inline()
}

// block writes the change as lines.
func (c *change) block(indent, step int) (lines []string) {
	margin := strings.Repeat(" ", indent)
	for _, below := range c.entries {
		if below.isScalar() {
			lines = append(lines, margin+below.inlineEntry())
		} else {
			lines = append(append(lines, margin+Quote(below.key)+":"), below.block(indent+step, step)...)
		}
	}
	for _, item := range c.items {
		bullet := "- "
		for _, entry := range entries(item) {
			lines, bullet = append(lines, margin+bullet+entry), "  "
		}
	}
	return lines
}

func entries(item []Field) []string {
	return lists.Map(item, func(field Field) string { return Quote(field.Key) + ": " + Quote(field.Value) })
}
