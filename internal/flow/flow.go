// Package flow answers, once a package, where values come from and where they land.
package flow

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/scope"
)

// Analyzer gives a [*Package], which is nil for a dependency. It is the only analyzer of the suite with facts.
var Analyzer = &analysis.Analyzer{
	Name:       "idflow",
	Doc:        "follow identifiers through a package, for idlint's rules",
	Requires:   []*analysis.Analyzer{scope.Analyzer},
	ResultType: reflect.TypeFor[*Package](),
	Run:        func(*analysis.Pass) (any, error) { return &Package{}, nil },
}

// A Package is what the analysis found in one package.
type Package struct{}
