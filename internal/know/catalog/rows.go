package catalog

import "strings"

// Shorthand for the tables. A path may stand in several libraries, whose rows add up:
// one holds what all versions share, and others what a version adds.

// paths splits a space-separated list of import paths.
func paths(list string) []string { return strings.Fields(list) }

// on gives each of members on each of types: on("A B", "M") is "A.M B.M ".
func on(types, members string) string {
	var names strings.Builder
	for typ := range strings.FieldsSeq(types) {
		names.WriteString(spelled(typ+".*", members))
	}
	return names.String()
}

// spelled puts each of words in the place of the star: spelled("NS*", "Get Put") is "NSGet NSPut ".
func spelled(pattern, words string) string {
	var names strings.Builder
	for word := range strings.FieldsSeq(words) {
		names.WriteString(strings.Replace(pattern, "*", word, 1) + " ")
	}
	return names.String()
}

// The HTTP methods that every router has a function for, and all nine, in both spellings.
const (
	commonVerbs      = "Get Head Post Put Patch Delete Options "
	commonUpperVerbs = "GET HEAD POST PUT PATCH DELETE OPTIONS "
	allVerbs         = commonVerbs + "Connect Trace "
	allUpperVerbs    = commonUpperVerbs + "CONNECT TRACE "
)

// routeAt is a router's method that registers the template in an argument.
func routeAt(syntax Syntax, template Operand) Route {
	return Route{Syntax: syntax, Template: template, Router: Receiver}
}

// groupAt is a router's method that takes a prefix in an argument.
func groupAt(syntax Syntax, template Operand) Route {
	return Route{Syntax: syntax, Template: template, Router: Receiver, Nests: true}
}

// mountAt is a router's method that puts another router under the prefix in an argument.
func mountAt(syntax Syntax, template Operand) Route {
	return Route{Syntax: syntax, Template: template, Router: Receiver, Mounts: true}
}

// prefixOption is a function whose result, as an option, stands for the prefix in its argument.
func prefixOption(syntax Syntax) Route { return Route{Syntax: syntax, Router: None, Nests: true} }
