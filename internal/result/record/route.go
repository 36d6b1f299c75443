package record

import (
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/catalog"
)

// A Route is a registration or group of routes.
// In its texts, a zero byte stands for a piece that is not constant.
type Route struct {
	source.Site // of the template, be it an argument or in the row of a table
	Syntax      catalog.Syntax
	Group       bool // it only gives other routes a prefix
	// Unknown is the expression that gives the template, if nothing is known of that.
	Unknown string
	// Before, Own and After are what a wrapper puts before the template, the template as written
	// at Site, and what a wrapper puts after it. A prefix that is an argument has several Befores.
	Before     []string
	Own, After string
	Prefixes   []string // the paths that the router may have; one at least
}

// A Registration is a place where hand-written code names a function that, if it is generated, makes a server.
type Registration struct {
	source.Site
	Package, Func string
}
