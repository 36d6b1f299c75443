package spec

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
)

// readProto returns the bindings of a .proto file's services. It goes by tokens, and so takes
// every spelling of an option's value: braces or angle brackets, lists, and strings in pieces.
func readProto(name, text string) (*Spec, error) {
	tokens, comments, err := scanProto(name, text)
	if err != nil {
		return nil, err
	}
	s := &Spec{RPC: true}
	service := ""
	for i, t := range tokens {
		switch {
		case t.depth == 0 && t.text == "service" && i+1 < len(tokens):
			service = tokens[i+1].text
		case t.depth == 2 && t.text == "option":
			statement := tokens[i+1 : endOfStatement(tokens, i)+1]
			for _, route := range bindings(name, statement) {
				route.Service, route.Prefixes = service, []string{""}
				s.Routes = append(s.Routes, route)
			}
		}
	}
	for _, c := range comments {
		if !strings.Contains(strings.ToLower(c.text), "idlint:") {
			continue
		}
		last := c.line
		if alone := c.next == 0 || tokens[c.next-1].line < c.line; alone && c.next < len(tokens) {
			last = tokens[endOfStatement(tokens, c.next)].line
		}
		first, _, _ := strings.Cut(c.text, "\n")
		if d, ok := directive(strings.Trim(c.text, "/*"), source.SiteIn(name, c.line, c.column, c.column+len(first)), last); ok {
			s.Directives = append(s.Directives, d)
		}
	}
	return s, nil
}

// endOfStatement returns the index of the last token of the statement, or the field of an option's value, that begins at start.
func endOfStatement(tokens []token, start int) int {
	depth := tokens[start].depth
	for i := start; i < len(tokens); i++ {
		t := tokens[i]
		isValue := t.isString() && i > start && tokens[i-1].text == ":" && tokens[start].text != "option"
		switch {
		case t.depth < depth:
			return max(i-1, start)
		case t.depth == depth && (t.text == ";" || t.text == "}" || t.text == "]" && i > start || isValue):
			return i
		}
	}
	return len(tokens) - 1
}

// bindings returns the patterns of an option, given without its keyword, if that is google.api.http:
//
//	(google.api.http) = { get: "/v1/orders/{id}" additional_bindings { custom { kind: "HEAD" path: "/v1/o/{id}" } } }
//	(google.api.http).get = "/v1/orders/{id}"
func bindings(file string, option []token) []Route {
	end := slices.IndexFunc(option, func(t token) bool { return t.text == ")" })
	var name strings.Builder
	for _, t := range option[:end+1] {
		name.WriteString(t.text)
	}
	if name.String() != "(google.api.http)" && name.String() != "(.google.api.http)" {
		return nil
	}
	var routes []Route
	for i := end + 1; i+2 < len(option); i++ {
		key, first := option[i].text, option[i+2]
		if !first.isString() || key != "path" && !slices.Contains(patternKeys, key) {
			continue
		}
		route := Route{Site: source.SiteIn(file, first.line, first.column, first.column+len(first.text))}
		if key != "path" {
			route.Methods = []string{strings.ToUpper(key)}
		}
		for _, piece := range option[i+2:] {
			if !piece.isString() {
				break
			}
			route.Template += piece.text[1 : len(piece.text)-1]
		}
		routes = append(routes, route)
	}
	return routes
}
