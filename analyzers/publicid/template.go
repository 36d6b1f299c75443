package publicid

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

var templateRule = &rule.Rule{Name: templateRuleName, Check: checkTemplate}

const (
	templateRuleName = "publicid/template"
	unparsed         = "this template does not parse (%v), so it is not checked for record IDs; fix it, or exclude it"
)

// checkTemplate checks the Go strings that html/template parses.
func checkTemplate(pass *rule.Pass) {
	if isInternalPackage(pass) {
		return
	}
	seen := map[ast.Node]bool{}
	for _, sink := range pass.Flow.Sinks(model.TemplateSink) {
		for _, shape := range sink.Value {
			text, constant := shape.Constant()
			if !constant || text == "" || shape[0].Has(value.Inherited) {
				continue
			}
			literal := literalOf(pass, shape[0].Node)
			if seen[literal] {
				continue
			}
			seen[literal] = true
			exposures, err := findExposures(pass.Policy, text, dialectOf(pass, sink.Op.(ast.Expr)))
			if err != nil {
				_, cause := parseFault(err)
				pass.Add(finding.Unseen(pass.Scope.Site(literal), "template", unparsed, cause))
			}
			for _, e := range exposures {
				pass.Report(placeIn(pass, literal, text, e), e.subject(), "%s", e.message())
			}
		}
	}
}

// literalOf returns the literal that a constant of this package is declared with, or else node itself.
func literalOf(pass *rule.Pass, node ast.Node) ast.Node {
	id, _ := node.(*ast.Ident)
	constant, ok := pass.TypesInfo.Uses[id].(*types.Const)
	if !ok || !pass.Checks(constant.Pos()) || constant.Pkg() != pass.Pkg {
		return node
	}
	for inner := range ast.Preorder(pass.Scope.FileAt(constant.Pos()).Syntax) {
		if spec, ok := inner.(*ast.ValueSpec); ok {
			for i, value := range spec.Values {
				if spec.Names[i].Pos() == constant.Pos() {
					return value
				}
			}
		}
	}
	return node
}

// placeIn returns where an action stands in Go literal. Only in a raw string are the template's lines the file's.
func placeIn(pass *rule.Pass, literal ast.Node, text string, e exposure) syntax.Span {
	lit, ok := literal.(*ast.BasicLit)
	if !ok || lit.Value != "`"+text+"`" {
		return syntax.Span{From: literal.Pos(), To: literal.End()}
	}
	start := lit.Pos() + 1 + token.Pos(e.offset)
	if lines := strings.Count(text[:e.offset], "\n"); lines > 0 {
		// The text lacks any carriage returns that the file has, so count from the line's start.
		file := pass.Fset.File(lit.Pos())
		lineStart := file.LineStart(file.PositionFor(lit.Pos(), false).Line + lines)
		start = lineStart + token.Pos(e.offset-strings.LastIndex(text[:e.offset], "\n")-1)
	}
	return syntax.Span{From: start, To: start + token.Pos(e.length)}
}
