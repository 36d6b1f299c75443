package rule

import (
	"go/token"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/model/idflow"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// directivesAnalyzer gives the directives of a package's checked files.
var directivesAnalyzer = &analysis.Analyzer{
	Name:       "iddirectives",
	Doc:        "read the comments that excuse idlint's findings",
	Requires:   []*analysis.Analyzer{scope.Analyzer, idflow.Analyzer},
	ResultType: reflect.TypeFor[[]ignore.Directive](),
	Run:        readDirectives,
}

func readDirectives(pass *analysis.Pass) (any, error) {
	var all []ignore.Directive
	pkg := pass.ResultOf[scope.Analyzer].(*scope.Package)
	if pkg == nil {
		return all, nil
	}
	otherBuilds := slices.ContainsFunc(pass.IgnoredFiles, func(name string) bool {
		return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
	})
	for _, file := range pkg.Files {
		if file.LeftOut != "" {
			continue
		}
		for _, d := range ignore.InGo(file.Syntax, pkg.Position) {
			at := posAt(pass.Fset, pkg, file, d.Line, d.Column)
			if !d.FileWide && file.InTestFunc(pass.TypesInfo, at) {
				continue
			}
			d.File, d.OtherBuilds, d.Declaration = file.Path, otherBuilds, syntax.DeclarationAt(file.Syntax, at)
			d.Linked = isLinked(pass, pkg, file, d)
			all = append(all, d)
		}
	}
	return all, nil
}

// isLinked reports whether a directive covers something that the link step may find fault with: a value that
// other packages give or get, the registration of a generated server, a dormant finding, or a schema in Go.
func isLinked(pass *analysis.Pass, pkg *scope.Package, file *scope.File, d ignore.Directive) bool {
	flow := pass.ResultOf[idflow.Analyzer].(*idflow.Package)
	flow.Lock()
	defer flow.Unlock()
	covers := func(r record.Registration) bool { return r.File == d.File && d.From <= r.Line && r.Line <= d.To }
	ofOthers := func(name string) bool {
		return strings.HasPrefix(name, "idcolumn") || slices.Contains([]string{
			"noinlineuuid/once", "opaqueid/stored", "opaqueid/unchecked", "idscheme/precision", finding.UnseenRule,
		}, name)
	}
	from, to := posAt(pass.Fset, pkg, file, max(d.From, 1), 1), file.Syntax.FileEnd
	if d.To < pkg.Position(to).Line {
		to = posAt(pass.Fset, pkg, file, d.To+1, 1)
	}
	return slices.ContainsFunc(flow.Registrations, covers) || flow.Shared.Touches(from, to) ||
		slices.ContainsFunc(d.Names, ofOthers)
}

// posAt is the inverse of [scope.Package.Position], to within a line in a cgo file.
func posAt(fset *token.FileSet, pkg *scope.Package, file *scope.File, line, column int) token.Pos {
	tokens := fset.File(file.Syntax.FileStart)
	if file.Cgo {
		// cgo only adds a header, so the lines keep their order and distance.
		line += tokens.PositionFor(file.Syntax.Package, false).Line - pkg.Position(file.Syntax.Package).Line
	}
	return min(tokens.LineStart(min(line, tokens.LineCount()))+token.Pos(column-1), file.Syntax.FileEnd)
}

// Directives returns the directives of the package.
func (p *Pass) Directives() []ignore.Directive {
	return p.ResultOf[directivesAnalyzer].([]ignore.Directive)
}
