package spec

import (
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/names"
)

var (
	openAPIKey = lazy.Regexp(`(?:openapi|swagger)["']?\s*:\s*["']?[23]`)
	variable   = lazy.Regexp(`\{[^{}]*\}`)
	origin     = lazy.Regexp(`^(?:[^/]*:)?//[^/]*`)
	methods    = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}
)

// readOpenAPI returns the path keys. Webhooks and callbacks are requests that the service sends.
func readOpenAPI(doc *document, open func(string) (string, error)) (*Spec, error) {
	prefixes := serversOf(doc.root, []string{strings.TrimSuffix(textOf(field(doc.root, "basePath")), "/")})
	s, paths := &Spec{Directives: doc.directives()}, field(doc.root, "paths")
	// No version of the standard lets all the paths stand elsewhere, but the bundlers do.
	if ref := field(paths, "$ref"); ref != nil && !strings.Contains(ref.Value, "://") {
		file, pointer, _ := strings.Cut(ref.Value, "#")
		if file != "" {
			name := path.Join(path.Dir(doc.name), file)
			text, err := open(name)
			if err != nil {
				return nil, &Fault{doc.name, ref.Line, "cannot read " + name + ": " + err.Error()}
			}
			if doc, err = parseYAML(name, text); err != nil {
				return nil, err
			}
			s.Directives = append(s.Directives, doc.directives()...)
		}
		paths = doc.at(pointer)
	}
	var at cursor
	for _, e := range entries(paths) {
		if strings.HasPrefix(e.key.Value, "/") {
			route := readPathItem(doc, e.value, prefixes)
			route.Site, route.Template = at.site(doc, e.key), e.key.Value
			s.Routes = append(s.Routes, route)
		}
	}
	doc.noteKeys(s.Routes, paths)
	return s, nil
}

func readPathItem(doc *document, item *yaml.Node, prefixes []string) Route {
	route := Route{IDs: doc.describedIDs(item)}
	prefixes = serversOf(item, prefixes)
	operations := slices.DeleteFunc(entries(item), func(e entry) bool { return !slices.Contains(methods, e.key.Value) })
	for i, e := range append(operations, entries(field(item, "additionalOperations"))...) {
		route.Internal = (i == 0 || route.Internal) && slices.ContainsFunc(oneOrMany(field(e.value, "tags")), isInternalTag)
		route.Methods = append(route.Methods, strings.ToUpper(e.key.Value))
		route.Prefixes = append(route.Prefixes, serversOf(e.value, prefixes)...)
		route.IDs = append(route.IDs, doc.describedIDs(e.value)...)
	}
	if route.Methods == nil {
		route.Prefixes = prefixes
	}
	route.Prefixes = slices.Compact(slices.Sorted(slices.Values(route.Prefixes)))
	return route
}

func isInternalTag(tag *yaml.Node) bool {
	return strings.EqualFold(tag.Value, "admin") || strings.EqualFold(tag.Value, "internal")
}

// describedIDs returns those of an object's path parameters whose description calls them an ID, and says no more:
//
//	name: task
//	description: The task id
func (d *document) describedIDs(object *yaml.Node) (ids []string) {
	for _, parameter := range oneOrMany(field(object, "parameters")) {
		parameter = d.followed(parameter)
		name := textOf(field(parameter, "name"))
		words := slices.DeleteFunc(names.Of(textOf(field(parameter, "description"))), func(word string) bool {
			return word == "the" || word == "of" || word == "a" || word == "an" || word == "unique"
		})
		said := strings.Join(words, "")
		if textOf(field(parameter, "in")) == "path" && (said == names.Key(name)+"id" || said == "id"+names.Key(name)) {
			ids = append(ids, name)
		}
	}
	return ids
}

// at returns the node that a JSON pointer names, or nil.
func (d *document) at(pointer string) *yaml.Node {
	if node, known := d.pointed[pointer]; known {
		return node
	}
	node := d.root
	for key := range strings.FieldsFuncSeq(pointer, func(r rune) bool { return r == '/' }) {
		node = field(node, key)
	}
	d.pointed[pointer] = node
	return node
}

// serversOf returns the paths of the servers that an object lists, or else those that it inherits.
func serversOf(object *yaml.Node, inherited []string) []string {
	var prefixes []string
	for _, server := range oneOrMany(field(object, "servers")) {
		url := variable().ReplaceAllStringFunc(textOf(field(server, "url")), func(name string) string {
			return textOf(field(field(field(server, "variables"), name[1:len(name)-1]), "default"))
		})
		prefixes = append(prefixes, strings.TrimSuffix(path.Join("/", origin().ReplaceAllString(url, "")), "/"))
	}
	if prefixes == nil {
		return inherited
	}
	return prefixes
}
