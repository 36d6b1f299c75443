package slug

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// FieldSink emits the sink for a field that is named as a slug.
func (m *Model) FieldSink(a flow.Assignment) {
	if m.Words(a.Name).IsSlug() {
		d := model.Detail{Kind: model.SlugSink, Name: a.Name, Form: flow.FieldForm}
		m.Emit(model.Sink{Detail: d, Value: a.Value(), Node: a.Expr, Assignment: new(a)})
	}
}

// UpdateSink is for query builders: db.Update("slug", v), or post.Update().SetSlug(v).
func (m *Model) UpdateSink(c *model.Call) {
	if len(c.Args) == 0 || c.Callee.Func == nil || !c.Callee.Words.Has("update", "set") {
		return
	}
	column := c.Callee.Func.Name()
	if len(c.Args) == 2 {
		column, _ = m.ConstantString(c.Args[0])
	}
	updates := m.Words(c.Callee.Owner()).Has("update") || len(c.Args) == 2 && c.Callee.Words.Has("update")
	if val := c.Args[len(c.Args)-1]; updates && m.Words(column).IsSlug() {
		m.Emit(model.Sink{Detail: model.Detail{Kind: model.SlugSink, Name: c.Callee.Name()}, Value: m.Eval(val), Node: val})
	}
}

// KeepSinks records where slugs are stored. It looks at every store and call, so it does so only if a slug reaches a link.
func (m *Model) KeepSinks() {
	if !slices.ContainsFunc(m.Sinks(model.LinkSink), func(s *model.Sink) bool { return s.Value.Has(model.Slug) }) {
		return
	}
	keep := func(v value.Value, at ast.Node) {
		m.Emit(model.Sink{Detail: model.Detail{Kind: model.KeepSink}, Value: v.Filter(func(s value.Shape) bool { return !strings.Contains(s.Outline(), "/") }), Node: at})
	}
	for _, a := range m.Assignments {
		if a.Form == flow.FieldForm && a.Expr != nil && !m.Words(a.Name).IsLink() || a.Form == flow.KeyForm && m.Words(a.Name).IsSlug() {
			keep(a.Value(), a.Expr)
		}
	}
	for _, c := range m.Calls {
		if c.Callee != nil && len(c.Callee.Roles) == 0 && !c.Callee.Logs && (c.Callee.IsAbstract() || c.Callee.Words.Says(names.Stores)) {
			for _, arg := range c.Args {
				keep(m.Eval(arg), arg)
			}
		}
	}
}
