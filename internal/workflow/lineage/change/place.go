package change

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
)

// A place is something that a value is put into.
type place struct {
	role    role
	name    string
	owner   names.Name // of a field, the type of its literal, if that is known
	renamed bool       // the other version may call it something else
	remote  bool       // the value gets there by a detour
	built   bool       // or within what a constructor made of it
}

type role int

const (
	variable role = iota + 1
	field         // or a map's constant key, or a channel
	position      // of an argument or a result, or a target as it is spelled; it only breaks ties
	callee        // a function that takes the value, at any position
	message       // a callee that prints, logs or makes an error
	result
)

// keeps reports whether a value stays in a place, where a call may pass it on as its result.
func (p place) keeps() bool { return p.role == variable || p.role == field || p.role == result }

func (p place) constructs() bool {
	return p.role == callee && strings.HasPrefix(strings.ToLower(p.name), "new")
}

// takes reports whether a place does more with a value than give it another form.
func (p place) takes() bool { return p.role != position }

// meets reports whether a place of one version may be a place of the other.
// All helpers end in the same few calls, so a place on a detour counts only against one that is reached plainly.
func (p place) meets(other place) bool {
	if p.remote && (other.remote || other.built) || p.built && other.remote {
		return false
	}
	if p.role != other.role {
		return p.sets(other) || other.sets(p)
	}
	isOwners := func(word string) bool { return slices.Contains(other.owner, word) }
	isVariant := p.role == callee && (strings.HasPrefix(p.name, other.name) || strings.HasPrefix(other.name, p.name)) // Exec and ExecContext
	return (strings.EqualFold(p.name, other.name) || p.renamed && other.renamed || isVariant) &&
		(p.owner == nil || other.owner == nil || slices.ContainsFunc(p.owner, isOwners))
}

// sets reports whether a callee is, by its name, a field's setter or the constructor of its type: SetID, WithID or NewOrder for Order.ID.
func (p place) sets(to place) bool {
	return p.role == callee && to.role == field &&
		(strings.EqualFold(p.name, "set"+to.name) || strings.EqualFold(p.name, "with"+to.name) ||
			to.owner != nil && strings.EqualFold(p.name, "new"+strings.Join(to.owner, "")))
}

// shared counts the places of one version that the other has too.
func shared(places, others []place) (count int) {
	for _, p := range places {
		if slices.ContainsFunc(others, p.meets) {
			count++
		}
	}
	return count
}

var (
	// speaks matches the names of the functions and packages that make messages.
	speaks = lazy.Regexp(`(?i)print|^(s?log|logger|logrus|zap)$|^(debug|info|warn|warning|errors?|fatal|panic|wrap|msg)[fw]?$`)
	// converts matches the functions that only give a value another form.
	converts = lazy.Regexp(`^(string|append|Sprintf?|Must|To(Lower|Upper)|Replace(All)?|Join|EncodeToString)?$`)
)

// placesFilledBy returns those that an expression is put into by the node right above it.
func (p *piece) placesFilledBy(at *syntax.Cursor) []place {
	expr, _ := at.Node().(ast.Expr)
	switch parent := at.Parent().Node().(type) {
	case *ast.CallExpr:
		if i := slices.Index(parent.Args, expr); i >= 0 {
			return p.parameter(parent, i)
		}
	case *ast.KeyValueExpr:
		if parent.Value != expr {
			return nil
		}
		to := p.named(field, lastName(parent.Key))
		if literal, ok := at.Parent().Parent().Node().(*ast.CompositeLit); ok && !p.version.follows[lastName(literal.Type)] {
			to.owner = names.Of(lastName(literal.Type))
		}
		return []place{to}
	case *ast.AssignStmt:
		return p.targets(parent.Lhs, parent.Rhs, expr)
	case *ast.ValueSpec:
		var left []ast.Expr
		for _, name := range parent.Names {
			left = append(left, name)
		}
		return p.targets(left, parent.Values, expr)
	case *ast.ReturnStmt:
		if enclosingLiteral(at) == nil {
			return []place{nth("return", slices.Index(parent.Results, expr), len(parent.Results)), {role: result, name: "return"}}
		}
	case *ast.SendStmt:
		if parent.Value == expr {
			return []place{p.named(field, lastName(parent.Chan))}
		}
	}
	return nil
}

func (p *piece) named(r role, name string) place {
	return place{role: r, name: name, renamed: p.version.follows[name]}
}

func nth(list string, i, length int) place {
	return place{role: position, name: fmt.Sprintf("%s %d of %d", list, i, length)}
}

func (p *piece) parameter(call *ast.CallExpr, i int) []place {
	name := lastName(call.Fun)
	at := nth(name, i, len(call.Args))
	switch {
	case converts().MatchString(name):
		return []place{at}
	case slices.ContainsFunc(strings.Split(types.ExprString(call.Fun), "."), speaks().MatchString):
		return []place{at, {role: message, name: name}}
	}
	return []place{at, p.named(callee, name)}
}

// targets returns what an assignment sets to one of its values.
func (p *piece) targets(left, right []ast.Expr, value ast.Expr) (list []place) {
	i := slices.Index(right, value)
	if i < 0 {
		return nil
	}
	if len(left) == len(right) {
		left = left[i : i+1]
	}
	for _, target := range left {
		if index, ok := target.(*ast.IndexExpr); ok {
			target = index.X
			if isLiteral(index.Index) {
				target = index.Index
			}
		}
		switch name := lastName(target); {
		case name == "err" || name == "ok":
		case name == "_":
			list = append(list, place{role: position, name: name})
		case p.declares[types.ExprString(target)]:
			list = append(list, place{role: variable, name: name})
		default:
			list = append(list, place{role: position, name: types.ExprString(target) + " ="}, p.named(field, name))
		}
	}
	return list
}

func isLiteral(e ast.Expr) bool {
	_, ok := e.(*ast.BasicLit)
	return ok
}

// lastName returns c for a.b.c, *c or c[T], the text of a literal, and otherwise "".
func lastName(e ast.Expr) string {
	switch e := syntax.Uninstantiated(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return lastName(e.X)
	case *ast.BasicLit:
		return strings.Trim(e.Value, "\"`")
	}
	return ""
}
