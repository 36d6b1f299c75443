package spec

import (
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// patternKeys are the fields of an HttpRule that hold a pattern, and are named for its method.
var patternKeys = []string{"get", "put", "post", "delete", "patch"}

// readRules returns the bindings of a gRPC service configuration:
//
//	http: {rules: [{selector: shop.Orders.Get, get: "/v1/orders/{id}"}]}
func readRules(doc *document) *Spec {
	s := &Spec{RPC: true, Directives: doc.directives()}
	var at cursor
	for _, rule := range oneOrMany(field(field(doc.root, "http"), "rules")) {
		selector := textOf(field(rule, "selector"))
		service := path.Base(path.Dir(strings.ReplaceAll(selector, ".", "/")))
		add := func(method string, pattern *yaml.Node) {
			if selector != "" && strings.HasPrefix(textOf(pattern), "/") {
				s.Routes = append(s.Routes, Route{
					Site: at.site(doc, pattern), Template: pattern.Value, Methods: []string{strings.ToUpper(method)}, Service: service, Prefixes: []string{""},
				})
			}
		}
		further := slices.Concat(oneOrMany(field(rule, "additional_bindings")), oneOrMany(field(rule, "additionalBindings")))
		for _, binding := range append([]*yaml.Node{rule}, further...) {
			for _, e := range entries(binding) {
				if slices.Contains(patternKeys, e.key.Value) {
					add(e.key.Value, e.value)
				} else if e.key.Value == "custom" {
					add(textOf(field(e.value, "kind")), field(e.value, "path"))
				}
			}
		}
	}
	return s
}
