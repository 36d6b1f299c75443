package policy

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
)

// parseYAML returns the root of a policy's one document, or nil if it is empty or at fault.
func (d decoder) parseYAML(content []byte) *yaml.Node {
	var root *yaml.Node
	stream := yaml.NewDecoder(bytes.NewReader(content))
	for {
		var doc yaml.Node
		switch err := stream.Decode(&doc); {
		case errors.Is(err, io.EOF):
			if root != nil && !d.bounded(root, 0, new(extent)) {
				return nil
			}
			return root
		case err != nil:
			d.syntaxError(err, content)
			return nil
		case len(doc.Content) == 0 || blank(doc.Content[0]):
		case root != nil:
			d.addf(d.pos(doc.Content[0]), "a second YAML document begins here; remove the --- line above it")
			return nil
		default:
			root = doc.Content[0]
		}
	}
}

// An extent is the size of a document so far, with every alias written out.
type extent struct{ values, bytes int }

// bounded reports whether n stays within the limits. An alias that holds itself exceeds them.
func (d decoder) bounded(n *yaml.Node, depth int, size *extent) bool {
	size.values++
	size.bytes += len(follow(n).Value)
	switch {
	case depth > maxDepth:
		d.addf(d.pos(n), "the policy is nested more than %d deep; no key needs that", maxDepth)
		return false
	case size.values > maxValues || size.bytes > maxTextBytes:
		d.addf(d.pos(n), "with its aliases written out, the policy has more than %d values or %d MiB of text; use fewer aliases", maxValues, maxTextBytes>>20)
		return false
	}
	return !slices.ContainsFunc(follow(n).Content, func(child *yaml.Node) bool { return !d.bounded(child, depth+1, size) })
}

var yamlError = lazy.Regexp(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

func (d decoder) syntaxError(err error, content []byte) {
	match := yamlError().FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(match[1]) // the library leaves out line 1
	cause, remedy := match[2], "check the indentation, brackets and quotes on and after this line"
	switch {
	case strings.Contains(cause, "max depth"):
		cause, remedy = "it is nested too deep", "no key needs more than "+strconv.Itoa(maxDepth)+" levels"
	case bytes.Contains(content, []byte("\n=======")):
		remedy = "resolve the merge conflict"
	case bytes.Contains(content, []byte("\n\t")) || bytes.Contains(content, []byte("\n  \t")):
		remedy = "indent with spaces, not tabs"
	case bytes.ContainsRune(content, '\u00a0'):
		remedy = "replace its no-break spaces with plain ones"
	case strings.Contains(cause, "anchor") || strings.Contains(cause, "alphabetic"):
		remedy = "put a value that begins with * or & in quotes"
	}
	d.addf(source.Position{File: d.file, Line: max(line, 1)}, "not valid YAML: %s; %s", cause, remedy)
}
