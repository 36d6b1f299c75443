package rule

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"sort"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/flow"
)

// A Pass is what a rule sees of one of the repository's own packages.
type Pass struct {
	*analysis.Pass
	Policy *policy.Policy
	Scope  *scope.Package
	Flow   *flow.Package
	Sheet  *Sheet

	rule     string
	reported map[findingKey]bool
}

type findingKey struct {
	pos           token.Pos
	rule, subject string
}

// NewPass wraps the pass of an analyzer that requires scope, flow and [DirectivesAnalyzer]. It returns nil for a dependency.
func NewPass(base *analysis.Pass) *Pass {
	pkg := base.ResultOf[scope.Analyzer].(*scope.Package)
	if pkg == nil {
		return nil
	}
	return &Pass{
		Pass:     base,
		Policy:   pkg.Policy,
		Scope:    pkg,
		Flow:     base.ResultOf[flow.Analyzer].(*flow.Package),
		Sheet:    &Sheet{Dir: pkg.Dir, Path: pkg.Path},
		reported: map[findingKey]bool{},
	}
}

// Report records a finding of the running rule, once for each place and subject, unless the place is
// not checked. The subject identifies the finding in a baseline, so it must not depend on wording.
func (p *Pass) Report(at analysis.Range, subject, format string, args ...any) {
	p.ReportFix(at, nil, subject, format, args...)
}

// ReportFix is Report with a fix, which may be nil.
func (p *Pass) ReportFix(at analysis.Range, fix *Fix, subject, format string, args ...any) {
	key := findingKey{at.Pos(), p.rule, subject}
	if p.reported[key] || !p.Checks(at.Pos()) {
		return
	}
	p.reported[key] = true
	p.Sheet.Findings = append(p.Sheet.Findings, Finding{
		Site:        p.Site(at),
		Rule:        p.rule,
		Message:     fmt.Sprintf(format, args...),
		Declaration: p.Declaration(at.Pos()),
		Subject:     subject,
		Fix:         fix,
	})
}

// ReportOnce is Report, but a place that already has a finding of the rule gets no other.
func (p *Pass) ReportOnce(at analysis.Range, subject, format string, args ...any) {
	if key := (findingKey{at.Pos(), p.rule, ""}); !p.reported[key] {
		p.Report(at, subject, format, args...)
		p.reported[key] = true
	}
}

// Rule is the name of the running rule.
func (p *Pass) Rule() string { return p.rule }

// Checks reports whether findings at pos count.
func (p *Pass) Checks(pos token.Pos) bool {
	file := p.Scope.FileAt(pos)
	return file != nil && file.LeftOut == ""
}

// Site returns the span of a range in one of the package's files.
func (p *Pass) Site(at analysis.Range) Site {
	start, end := p.Scope.Position(at.Pos()), p.Scope.Position(at.End())
	return Site{p.Scope.FileAt(at.Pos()).Path, start.Line, start.Column, end.Line, end.Column}
}

// A Span is a range that is no single node.
type Span struct{ From, To token.Pos }

func (s Span) Pos() token.Pos { return s.From }
func (s Span) End() token.Pos { return s.To }

// maxQuoted is the length past which a quoted expression hinders more than it helps.
const maxQuoted = 60

// Quote returns the user's expression, on one line and shortened, for a message.
func Quote(node ast.Node) string {
	expr, ok := node.(ast.Expr)
	if !ok {
		return "this value"
	}
	text := strings.Join(strings.Fields(types.ExprString(expr)), " ")
	if call, ok := expr.(*ast.CallExpr); ok && len(text) > maxQuoted {
		return Quote(call.Fun) + "(…)"
	}
	return display.Head(text, maxQuoted)
}

// Declaration names the top-level declaration that holds or follows pos.
func (p *Pass) Declaration(pos token.Pos) string {
	return DeclarationAt(p.Scope.FileAt(pos).Syntax, pos)
}

// DeclarationAt names the top-level declaration of a file that holds or follows pos.
func DeclarationAt(file *ast.File, pos token.Pos) string {
	i := sort.Search(len(file.Decls), func(i int) bool { return file.Decls[i].End() > pos })
	if i == len(file.Decls) {
		return ""
	}
	if decl, ok := file.Decls[i].(*ast.GenDecl); ok && len(decl.Specs) > 0 {
		j := sort.Search(len(decl.Specs)-1, func(j int) bool { return decl.Specs[j].End() > pos })
		return declaredName(decl.Specs[j])
	}
	return declaredName(file.Decls[i])
}

// Declarations returns the name of each top-level declaration of a file, as findings have it.
func Declarations(file *ast.File) []string {
	var list []string
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			list = append(list, declaredName(decl))
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if name := declaredName(spec); name != "" {
					list = append(list, name)
				}
			}
		}
	}
	return list
}

func declaredName(node ast.Node) string {
	switch node := node.(type) {
	case *ast.TypeSpec:
		return node.Name.Name
	case *ast.ValueSpec:
		return node.Names[0].Name
	case *ast.FuncDecl:
		if node.Recv != nil && len(node.Recv.List) > 0 {
			for part := range ast.Preorder(node.Recv.List[0].Type) {
				if receiver, ok := part.(*ast.Ident); ok {
					return receiver.Name + "." + node.Name.Name
				}
			}
		}
		return node.Name.Name
	}
	return ""
}
