// Package trace puts into words how a value came to where it is.
//
// Each package records the trails of the values that leave it, by name. A finding has its own package's
// trail, and the names of those that go before it. They are joined after the cache, so no fact holds a position.
package trace

import (
	"fmt"
	"go/ast"
	"go/types"
	"strconv"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/idflow"
	"github.com/idlint/idlint/internal/result/finding"
)

// Of returns the trail of a part of the value of e, which ends with its use by an operation.
func Of(p *idflow.Package, cause model.Cause, use ast.Node) *finding.Trail {
	e, ok := cause.Expr.(ast.Expr)
	if !ok || cause.Part.Kind == value.Unknown {
		return nil
	}
	trail := follow(p, []flow.Hop{{From: e}}, cause.Part)
	if trail != nil {
		trail.Steps = append(trail.Steps, step(p, use, "%s uses it", syntax.Quote(use)))
		if use == cause.Expr {
			trail.Steps[len(trail.Steps)-1].Message = "it arrives as " + syntax.Quote(use)
		}
	}
	return trail
}

// follow returns the trail by which a part reaches one of the last hops, or nil.
func follow(p *idflow.Package, last []flow.Hop, part value.Part) *finding.Trail {
	trail := &finding.Trail{}
	delivery, arrived := p.DeliveryOf(part)
	hops, origin := p.Trace(last, part)
	if arrived {
		for _, store := range delivery.Via {
			trail.Before = append(trail.Before, HopOf(store))
		}
		if hops == nil { // only the sink has it
			hops, origin = p.Trace(last, delivery.Input)
		}
	}
	if hops == nil {
		return nil
	}
	start := hops[0].From
	if hop, ok := imported(p, start, origin); ok {
		trail.Before = append(trail.Before, hop)
	}
	trail.Start = step(p, start, "the value comes from %s", syntax.Quote(start))
	for _, hop := range hops {
		if hop.Form != 0 {
			trail.Steps = append(trail.Steps, hopStep(p, hop))
		}
	}
	// A row of a table, or a constant that is passed down, is to be corrected where it is written.
	var at ast.Node = hops[len(hops)-1].From
	if part.Kind == value.Text && part.Has(value.Row|value.Passed) && part.Node != nil {
		at = part.Node
	}
	if file := p.Scope.FileAt(at.Pos()); file != nil && file.LeftOut == "" {
		trail.Site = p.Scope.Site(at)
	}
	return trail
}

var verbs = map[flow.Form]string{
	flow.VariableForm:  "%s is put into %s",
	flow.FieldForm:     "%s is stored in the field %s",
	flow.ParameterForm: "%s is passed to %s",
	flow.ResultForm:    "%s is returned by %s",
}

func hopStep(p *idflow.Package, hop flow.Hop) finding.Step {
	return step(p, hop.From, verbs[hop.Form], syntax.Quote(hop.From), hop.Name)
}

func step(p *idflow.Package, at ast.Node, format string, args ...any) finding.Step {
	position := p.Scope.Position(at.Pos())
	return finding.Step{
		Position: source.Position{File: p.Scope.FileAt(at.Pos()).Path, Line: position.Line, Column: position.Column},
		Message:  fmt.Sprintf(format, args...),
	}
}

// imported names the trail that goes before e, if its value, or that of the struct or map that it reads, is from a summary.
func imported(p *idflow.Package, e ast.Expr, part value.Part) (finding.Hop, bool) {
	candidates := []ast.Expr{e}
	switch e := e.(type) {
	case *ast.SelectorExpr:
		candidates = append(candidates, p.Origins(e.X, 3)...)
	case *ast.IndexExpr:
		candidates = append(candidates, p.Origins(e.X, 3)...)
	case *ast.CallExpr:
		candidates = append(candidates, e.Fun)
	}
	for _, candidate := range candidates {
		obj := p.Referent(syntax.Pointee(candidate))
		if callee := p.CalleeAt(candidate); callee != nil && callee.Func != nil {
			obj = callee.Func
		}
		if v, ok := obj.(*types.Var); ok && v.IsField() || obj == nil {
			continue
		}
		if s := p.ImportSummary(obj); s != nil && len(s.Results)+len(s.Members) > 0 && part.Has(value.Imported) {
			return finding.Hop{Package: obj.Pkg().Path(), Key: keyOf(p, obj, part)}, true
		}
	}
	return finding.Hop{}, false
}

// keyOf names the trail of a part in the summary of a function or variable. The policy may rename a minter, but not a constant.
func keyOf(p *idflow.Package, obj types.Object, part value.Part) string {
	name, text := obj.Name(), part.Text
	if fn, ok := obj.(*types.Func); ok {
		name = p.KeyOf(fn.Origin())
	}
	if part.Kind == model.Fresh {
		text = ""
	}
	return model.Key(name, strconv.Itoa(int(part.Kind)), text)
}
