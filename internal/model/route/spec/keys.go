package spec

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/names"
)

// noteKeys fills in the routes' Keys. A parameter is judged by the POST on the collection before it.
// Where there is none, as for /groups/{groupId}/members/{userId}, it is what the parameters of its name are elsewhere.
func (d *document) noteKeys(routes []Route, paths *yaml.Node) {
	posts, gets, items := map[string]*yaml.Node{}, map[string]*yaml.Node{}, map[string]*yaml.Node{}
	for _, e := range entries(paths) {
		items[e.key.Value] = e.value
		at := blanked(e.key.Value)
		posts[at], gets[at] = cmp.Or(field(e.value, "post"), posts[at]), cmp.Or(field(e.value, "get"), gets[at])
	}
	type use struct {
		route            *Route
		name, collection string
	}
	var uses []use
	chosen, byName := map[[2]string]bool{}, map[string]bool{}
	for i := range routes {
		template := routes[i].Template
		for _, at := range variable().FindAllStringIndex(template, -1) {
			u := use{&routes[i], names.Key(template[at[0]:at[1]]), blanked(template[:at[0]])}
			uses = append(uses, u)
			key := [2]string{u.collection, u.name}
			if _, known := chosen[key]; known || posts[u.collection] == nil || !isOwnID(u.name, u.collection) {
				continue
			}
			chosen[key] = d.takesKey(posts[u.collection], gets[u.collection+"/{}"], u.collection)
			others, named := byName[u.name]
			byName[u.name] = chosen[key] && (others || !named) && u.name != "id"
		}
	}
	for _, u := range uses {
		if isKey, judged := chosen[[2]string{u.collection, u.name}]; (isKey || !judged && byName[u.name]) && !d.isTyped(items[u.route.Template], u.name) {
			u.route.Keys = append(u.route.Keys, u.name)
		}
	}
}

// isTyped reports whether a path, or one of its operations, declares a parameter as a number or a generated ID.
func (d *document) isTyped(item *yaml.Node, name string) bool {
	parameters := slices.Clone(oneOrMany(field(item, "parameters")))
	for _, method := range methods {
		parameters = append(parameters, oneOrMany(field(field(item, method), "parameters"))...)
	}
	return slices.ContainsFunc(parameters, func(p *yaml.Node) bool {
		p = d.followed(p)
		return names.Key(textOf(field(p, "name"))) == name && !d.isFreeText(cmp.Or(field(p, "schema"), p))
	})
}

// blanked returns a path without the names of its parameters, and without a slash at its end.
func blanked(template string) string {
	return strings.TrimSuffix(variable().ReplaceAllString(template, "{}"), "/")
}

// isOwnID reports whether a name, as [names.Key] gives it, is that of the ID of a collection's members: id or userid, for /users.
func isOwnID(name, collection string) bool {
	stem, ok := strings.CutSuffix(name, "id")
	return ok && (stem == "" || names.IsPluralOf(names.Key(collection[strings.LastIndex(collection, "/")+1:]), stem))
}

// takesKey reports whether a POST creates a record that is then known by a text which the client chose. Either the request must hold
// the ID, or it must hold a name, and the record comes back with that name and no ID, from the POST and from its GET, which may be nil.
//
// Below another record, as in /teams/{teamId}/members, a POST often links to what exists already, and so shows nothing.
func (d *document) takesKey(post, get *yaml.Node, collection string) bool {
	if strings.Contains(collection, "{") || !names.Of(textOf(field(post, "operationId"))+" "+textOf(field(post, "summary"))).Has("create", "creates") {
		return false
	}
	body := d.schemaOf(field(post, "requestBody"))
	for _, parameter := range oneOrMany(field(post, "parameters")) {
		if textOf(field(d.followed(parameter), "in")) == "body" {
			body = d.schemaOf(parameter)
		}
	}
	responses := field(post, "responses")
	success := field(responses, "201")
	if success == nil {
		success = field(responses, "200")
	}
	request, reply := d.properties(body), d.properties(d.schemaOf(success))
	// A schema that the reply shares may require the ID only for the reply's sake. A conflict shows that the client's counts.
	meant := body != d.schemaOf(success) || field(responses, "409") != nil
	tellsID := field(d.followed(success), "headers") != nil ||
		d.holdsID(d.schemaOf(success), 1) || d.holdsID(d.schemaOf(field(field(get, "responses"), "200")), 1)
	for name, p := range request {
		_, comesBack := reply[name]
		isName := slices.Contains([]string{"name", "username", "slug", "handle"}, name)
		if p.required && d.isFreeText(p.schema) && (isOwnID(name, collection) && meant || isName && comesBack && !tellsID) {
			return true
		}
	}
	return false
}

// holdsID reports whether an object, or one within it to some depth, has a property that may be a generated ID.
func (d *document) holdsID(schema *yaml.Node, depth int) bool {
	for name, p := range d.properties(schema) {
		if strings.HasSuffix(name, "id") && name != "externalid" || depth > 0 && d.holdsID(p.schema, depth-1) {
			return true
		}
	}
	return false
}

// followed returns what an object refers to in the same document, or else the object.
func (d *document) followed(object *yaml.Node) *yaml.Node {
	const mostSteps = 8 // references may form a circle
	for range mostSteps {
		pointer, local := strings.CutPrefix(textOf(field(object, "$ref")), "#")
		if !local {
			break
		}
		object = d.at(pointer)
	}
	return object
}

// schemaOf returns the schema of a body or a response, or nil.
func (d *document) schemaOf(object *yaml.Node) *yaml.Node {
	object = d.followed(object)
	if types := entries(field(object, "content")); len(types) > 0 {
		object = types[0].value
	}
	return d.followed(field(object, "schema"))
}

type property struct {
	schema   *yaml.Node
	required bool
}

// properties returns those of a schema and of all that it is composed of, by the [names.Key] of their names.
// It returns none if a piece of it lies in another file.
func (d *document) properties(schema *yaml.Node) map[string]property {
	all, required := map[string]property{}, map[string]bool{}
	seen := map[*yaml.Node]bool{}
	for queue := []*yaml.Node{schema}; len(queue) > 0; queue = queue[1:] {
		piece := d.followed(queue[0])
		if field(piece, "$ref") != nil {
			return nil
		} else if seen[piece] {
			continue
		}
		seen[piece], queue = true, append(queue, oneOrMany(field(piece, "allOf"))...)
		for _, name := range oneOrMany(field(piece, "required")) {
			required[names.Key(name.Value)] = true
		}
		for _, e := range entries(field(piece, "properties")) {
			all[names.Key(e.key.Value)] = property{schema: e.value}
		}
	}
	for name, p := range all {
		all[name] = property{p.schema, required[name]}
	}
	return all
}

var madeByMachine = lazy.Regexp(`(?i)[ug]uid|ulid|generat|assign|ignored|read.?only|[0-9a-z]{20}|[0-9a-f]{8}-[0-9a-f]{4}|\{\d\d\}`)

// isFreeText reports whether a property is a string that a client sends, and that nothing shows to be a generated ID.
func (d *document) isFreeText(property *yaml.Node) bool {
	schema := d.followed(property)
	for _, node := range []*yaml.Node{property, schema} {
		said := path.Base(textOf(field(node, "$ref"))) + " " + textOf(field(node, "description")) + " " + textOf(field(node, "example")) + " " + textOf(field(node, "pattern"))
		if textOf(field(node, "readOnly")) == "true" || field(node, "format") != nil || madeByMachine().MatchString(said) {
			return false
		}
	}
	return textOf(field(schema, "type")) == "string"
}
