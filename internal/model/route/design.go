package route

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// A design is an API in goa's design language, where a call applies to the scope that it is written in:
//
//	Service("orders", func() {
//		HTTP(func() { Path("/orders") })
//		Method("show", func() { HTTP(func() { GET("/{id}") }) })
//	})
type design struct {
	*model.Package
	scopes map[*model.Call]*designScope
	order  []*designScope
}

type designScope struct {
	kind   catalog.Scope
	name   string
	outer  *designScope
	paths  []ast.Expr // of a method, those of its routes
	refers map[catalog.Scope]string
}

// note adds a call to its scope.
func (d *design) note(c *model.Call) {
	if kind, ok := model.RoleOf[catalog.Scope](c.Callee); ok && len(c.Args) > 0 {
		s := &designScope{kind: kind, outer: d.scopeOf(c), refers: map[catalog.Scope]string{catalog.MethodScope: "show"}}
		s.name, _ = d.ConstantString(c.Args[0])
		d.scopes[c], d.order = s, append(d.order, s)
	}
	if len(d.order) == 0 || len(c.Args) == 0 {
		return
	}
	role, registers := model.RoleOf[catalog.Route](c.Callee)
	reference, refers := model.RoleOf[catalog.Refers](c.Callee)
	if !registers && !refers {
		return
	}
	switch s := d.scopeOf(c); {
	case s == nil:
	case refers:
		s.refers[reference.To], _ = d.ConstantString(c.Args[0])
	case role.InPlace || s.kind == catalog.MethodScope:
		s.paths = append(s.paths, c.Args[0])
	}
}

func (d *design) scopeOf(c *model.Call) *designScope {
	for cur := range c.Cur.Parent().Enclosing((*ast.CallExpr)(nil)) {
		if s := d.scopes[d.CallAt(cur.Node())]; s != nil {
			return s
		}
	}
	return nil
}

func (d *design) find(is func(*designScope) bool) *designScope {
	if i := slices.IndexFunc(d.order, is); i >= 0 {
		return d.order[i]
	}
	return nil
}

// prefixAt returns what comes before the template of a call, or nil if the call is no part of a design.
func (d *design) prefixAt(c *model.Call, role catalog.Route) value.Value {
	if len(d.order) == 0 {
		return nil
	}
	s := d.scopeOf(c)
	if s != nil && s.kind == catalog.MethodScope {
		s = s.outer
	}
	switch {
	case s == nil || len(c.Args) == 0:
		return nil
	case d.isAbsolute(c.Args[0]):
		return value.Empty
	case role.InPlace:
		return d.base(s, len(d.order))
	}
	return d.under(d.base(s, len(d.order)), s.paths)
}

// base returns what a scope's own paths follow: the canonical route of its parent, or else the API's path.
func (d *design) base(s *designScope, parents int) value.Value {
	parent := d.find(func(t *designScope) bool {
		return t.kind == catalog.ServiceScope && t.name != "" && t.name == s.refers[catalog.ServiceScope]
	})
	if parent != nil && parents > 0 {
		prefix := d.under(d.base(parent, parents-1), parent.paths)
		canonical := d.find(func(t *designScope) bool { return t.outer == parent && t.name == parent.refers[catalog.MethodScope] })
		if canonical != nil && len(canonical.paths) > 0 {
			prefix = d.under(prefix, canonical.paths[:1])
		}
		return prefix
	}
	if api := d.find(func(t *designScope) bool { return t.kind == catalog.APIScope }); api != nil && api != s {
		return d.under(value.Empty, api.paths)
	}
	return value.Empty
}

// under returns each of some paths after a prefix, or with none the prefix alone.
func (d *design) under(prefix value.Value, paths []ast.Expr) value.Value {
	var set value.Set
	for _, path := range paths {
		if d.isAbsolute(path) {
			set.AddAll(d.Eval(path))
		} else {
			set.AddAll(d.Combine(path, []value.Value{prefix, slashed(value.OrUnknown(d.Eval(path)))}))
		}
	}
	if len(paths) == 0 {
		return prefix
	}
	return set.Value()
}

// isAbsolute reports whether a path begins with two slashes, and so has no prefix.
func (d *design) isAbsolute(path ast.Expr) bool {
	text, _ := d.ConstantString(path)
	return strings.HasPrefix(text, "//")
}
