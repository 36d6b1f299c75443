package spec

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
)

// A document is a YAML or JSON file.
type document struct {
	name  string
	lines []string
	root  *yaml.Node // nil if it is empty

	pointed map[string]*yaml.Node // what each JSON pointer so far has named
}

var (
	yamlFault = lazy.Regexp(`^yaml: (?:line (\d+): )?(.*)`)
	// JSON writes a rare character as two halves, and may have line separators in a string. YAML takes
	// neither as they are meant. No route has one, and each is replaced by as many bytes.
	surrogate  = lazy.Regexp(`\\u[dD][89a-fA-F]`)
	separators = strings.NewReplacer("\u0085", "__", "\u2028", "___", "\u2029", "___")
	// Nor does YAML take the \/ that some writers of JSON put for each slash.
	jsonString = lazy.Regexp(`"(?:[^"\\\n]|\\.)*"`)
	slashes    = strings.NewReplacer(`\\`, `\\`, `\/`, `/`)
)

// withPlainSlashes unescapes a JSON string's slashes. Spaces after it keep the columns of the rest.
func withPlainSlashes(quoted string) string {
	plain := slashes.Replace(quoted)
	return plain + strings.Repeat(" ", len(quoted)-len(plain))
}

func parseYAML(name, text string) (*document, error) {
	text = separators.Replace(text)
	if strings.Contains(text, `\ud`) || strings.Contains(text, `\uD`) {
		text = surrogate().ReplaceAllString(text, `\uFF`)
	}
	if strings.HasSuffix(strings.ToLower(name), ".json") && strings.Contains(text, `\/`) {
		text = jsonString().ReplaceAllStringFunc(text, withPlainSlashes)
	}
	var whole yaml.Node
	if err := yaml.Unmarshal([]byte(strings.ReplaceAll(text, "\n\t", "\n ")), &whole); err != nil {
		fault := &Fault{File: name, Line: 1, Cause: err.Error()}
		if match := yamlFault().FindStringSubmatch(err.Error()); match != nil {
			line, _ := strconv.Atoi(match[1])
			fault.Line, fault.Cause = max(line, 1), match[2]
		}
		return nil, fault
	}
	d := &document{name: name, lines: strings.Split(text, "\n"), pointed: map[string]*yaml.Node{}}
	if len(whole.Content) > 0 {
		d.root = whole.Content[0]
	}
	return d, nil
}

// resolved returns what an alias stands for, and any other node as it is.
func resolved(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// An entry is a key of a mapping, with its value.
type entry struct{ key, value *yaml.Node }

// entries returns those of a mapping, and then those of the mappings that it merges. Any other node has none.
func entries(node *yaml.Node) []entry {
	var list []entry
	merged := map[*yaml.Node]bool{}
	for queue := []*yaml.Node{node}; len(queue) > 0; queue = queue[1:] {
		mapping := resolved(queue[0])
		if mapping == nil || mapping.Kind != yaml.MappingNode || merged[mapping] {
			continue
		}
		merged[mapping] = true
		for i := 0; i+1 < len(mapping.Content); i += 2 {
			if key, value := mapping.Content[i], resolved(mapping.Content[i+1]); key.Tag == "!!merge" {
				queue = append(queue, oneOrMany(value)...)
			} else {
				list = append(list, entry{key, value})
			}
		}
	}
	return list
}

// field returns the value of a key in a mapping, or nil.
func field(node *yaml.Node, key string) *yaml.Node {
	for _, e := range entries(node) {
		if e.key.Value == key {
			return e.value
		}
	}
	return nil
}

// textOf returns the text of a scalar, or "".
func textOf(node *yaml.Node) string {
	if node == nil {
		return ""
	}
	return node.Value
}

// oneOrMany returns the items of a sequence, or else the node itself, if there is one.
func oneOrMany(node *yaml.Node) []*yaml.Node {
	switch {
	case node == nil:
		return nil
	case node.Kind == yaml.SequenceNode:
		return node.Content
	}
	return []*yaml.Node{node}
}

// A cursor turns the parser's columns, which count characters, into bytes.
// It goes on from where it was, since a JSON file may be one long line.
type cursor struct{ line, column, offset int }

func (c *cursor) moveTo(d *document, node *yaml.Node) (line string) {
	line = d.lines[min(node.Line, len(d.lines))-1]
	if c.line != node.Line || c.column > node.Column {
		*c = cursor{node.Line, 1, 0}
	}
	start := c.offset
	for offset := range line[start:] {
		c.offset = start + offset
		if c.column == node.Column {
			break
		}
		c.column++
	}
	return line
}

// site returns the span of a scalar.
func (c *cursor) site(d *document, node *yaml.Node) source.Site {
	line, length := c.moveTo(d, node), len(node.Value)
	if node.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0 {
		length += len(`""`)
	}
	return source.SiteIn(d.name, node.Line, c.offset+1, min(c.offset+length, len(line))+1)
}

var yamlDirective = lazy.Regexp(`(?i)(?:^|\s)(#+\s*(idlint:.*?))\s*$`)

// directives returns the document's directives. One that is alone on its line covers the next entry or item, with all that is nested in it.
func (d *document) directives() []ignore.Directive {
	var list []ignore.Directive
	var quoted map[string]bool
	for i, line := range d.lines {
		if !strings.Contains(line, "#") || !strings.Contains(strings.ToLower(line), "idlint:") {
			continue
		}
		match := yamlDirective().FindStringSubmatchIndex(line)
		if quoted == nil {
			quoted = map[string]bool{}
			noteQuoted(d.root, quoted)
		}
		if match == nil || quoted[strings.Trim(line[match[4]:match[5]], `"'`)] {
			continue
		}
		last := i + 1
		if strings.TrimSpace(line[:match[2]]) == "" {
			last = d.endOfNext(i + 1)
		}
		if found, ok := directive(line[match[4]:match[5]], source.SiteIn(d.name, i+1, match[2]+1, match[3]+1), last); ok {
			list = append(list, found)
		}
	}
	return list
}

// noteQuoted notes what looks like a directive and is part of a text, such as a description.
func noteQuoted(node *yaml.Node, quoted map[string]bool) {
	if node == nil {
		return
	}
	for line := range strings.Lines(node.Value) {
		if match := yamlDirective().FindStringSubmatch(line); match != nil {
			quoted[strings.Trim(match[2], `"'`)] = true
		}
	}
	for _, child := range node.Content {
		noteQuoted(child, quoted)
	}
}

// endOfNext returns the last line of the block that begins after a line. The items of a list need not be indented below their key.
func (d *document) endOfNext(after int) int {
	last, depth, isItem := after, -1, false
	for i := after; i < len(d.lines); i++ {
		text := strings.TrimLeft(d.lines[i], " \t")
		indent := len(d.lines[i]) - len(text)
		switch {
		case text == "" || text[0] == '#':
			continue
		case depth < 0:
			depth, isItem = indent, text[0] == '-'
		case indent < depth || indent == depth && (isItem || text[0] != '-'):
			return last
		}
		last = i + 1
	}
	return last
}
