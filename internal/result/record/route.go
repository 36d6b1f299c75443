package record

import (
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/catalog"
)

// A Route is a registration or group whose own template may have a parameter.
// In its texts, a zero byte stands for a piece that is not constant.
type Route struct {
	source.Site // of the template, be it an argument or in the row of a table
	Syntax      catalog.Syntax
	// Before, Own and After are what a wrapper puts before the template, the template as written
	// at Site, and what a wrapper puts after it. A prefix that is an argument has several Befores.
	Before     []string
	Own, After string
	Prefixes   []string // the paths that the router may have; one at least
}
