package yamledit

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// An entry is a value, with what it takes to add lines to it.
type entry struct {
	key, value *yaml.Node // key is nil for the root
	limit      int        // the first line after it
}

// edit returns the text with the change made, and whether it knew how.
func (d *document) edit(path []string, c change) (string, bool) {
	if d.root == nil {
		return d.insertLines(len(d.lines)-1, c.block(path, 0, d.step())), true
	}
	at := entry{value: d.root, limit: len(d.lines)}
	for len(path) > 0 {
		next, ok := at.child(path[0])
		if !ok {
			break
		}
		at, path = next, path[1:]
	}
	n := at.value
	switch {
	case len(path) == 0 && c.items == nil:
		return d.replace(n, c.inline(nil))
	case n.Kind == yaml.AliasNode:
		return d.replace(n, "{<<: *"+n.Value+", "+c.inline(path)+"}")
	case blank(n):
		return d.insertLines(at.key.Line, c.block(path, at.key.Column-1+d.step(), d.step())), true
	case flow(n):
		return d.insertInBrackets(n, c.inline(path))
	case n.Kind == yaml.ScalarNode:
		return "", false
	}
	indent := indentOf(d.line(n.Content[0].Line))
	last := d.lastLine(n.Content[0].Line, at.limit, indent)
	if at.key == nil {
		last = d.lastCommentLine(last)
	}
	return d.insertLines(last, c.block(path, indent, d.step())), true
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
func (d *document) replace(n *yaml.Node, text string) (string, bool) {
	at, old := d.offset(n), n.Value
	if n.Kind == yaml.AliasNode {
		old = "*" + old
	} else if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		at++
	}
	rest, ok := strings.CutPrefix(d.text[at:], old)
	return d.text[:at] + text + rest, ok
}

// inline writes the change as what stands between brackets.
func (c change) inline(path []string) string {
	switch {
	case len(path) > 1:
		return Quote(path[0]) + ": {" + c.inline(path[1:]) + "}"
	case len(path) == 1 && c.items != nil:
		return Quote(path[0]) + ": [" + c.inline(nil) + "]"
	case len(path) == 1:
		return Quote(path[0]) + ": " + c.inline(nil)
	case c.items == nil:
		return Quote(c.scalar)
	}
	var items []string
	for _, item := range c.items {
		items = append(items, "{"+strings.Join(entries(item), ", ")+"}")
	}
	return strings.Join(items, ", ")
}

// block writes the change as lines.
func (c change) block(path []string, indent, step int) []string {
	margin := strings.Repeat(" ", indent)
	switch {
	case len(path) == 1 && c.items == nil:
		return []string{margin + c.inline(path)}
	case len(path) > 0:
		return append([]string{margin + Quote(path[0]) + ":"}, c.block(path[1:], indent+step, step)...)
	}
	var lines []string
	for _, item := range c.items {
		bullet := "- "
		for _, entry := range entries(item) {
			lines, bullet = append(lines, margin+bullet+entry), "  "
		}
	}
	return lines
}

func entries(item []Field) []string {
	var list []string
	for _, field := range item {
		list = append(list, Quote(field.Key)+": "+Quote(field.Value))
	}
	return list
}
