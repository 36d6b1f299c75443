package gosql

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A value is a text, a *list or a function. Nil stands for all that is unknown. Values are never changed in place.
type value any

// A list is a value that holds others, in order.
type list struct {
	kind  listKind
	items []item
	named *types.TypeName // of a struct
	step  step
}

type listKind int

const (
	sequence listKind = iota // a slice, array or map
	record                   // a struct
	choice                   // any one of its items
	wrapped                  // what code out of sight has made of its items, and may run later
)

// An item's key is its index, its field's name or its key in a map.
type item struct {
	key   string
	value value
}

// A function is a declared one or a literal, with the variables that it sees.
type function struct {
	declaration *declaration // nil for a literal
	signature   *ast.FuncType
	body        *ast.BlockStmt
	outer       *frame
	receiver    value
	step        step
}

// A step is a migration: an element of a list, or what an init function registers.
// Runners go over their lists many times, but a statement counts once in each step.
type step struct {
	path    string   // the positions of the elements that hold it
	version []string // its numbers, if the runner is given any
	place   place
}

// A place is that of a migration in the outermost list that holds it. The zero place is none.
type place struct {
	list  token.Pos
	index int
}

func (s step) within(element token.Pos) step {
	return step{path: s.path + "/" + strconv.Itoa(int(element))}
}

func (s step) numbered(version []string) step {
	s.version = version
	return s
}

// inStep returns v with all that it holds as parts of a step. A step inside it stays one, but takes its version.
func inStep(v value, outer step) value {
	join := func(inner step) step {
		if inner.path == "" {
			inner.path = outer.path
		}
		if outer.version != nil {
			inner.version = outer.version
		}
		inner.place = cmp.Or(outer.place, inner.place)
		return inner
	}
	switch v := v.(type) {
	case text:
		v.step = join(v.step)
		return v
	case function:
		v.step = join(v.step)
		return v
	case *list:
		copied := &list{v.kind, slices.Clone(v.items), v.named, join(v.step)}
		for i := range copied.items {
			copied.items[i].value = inStep(copied.items[i].value, outer)
		}
		return copied
	}
	return nil
}

// listOf returns a list of the values that are known, or nil if none is.
func listOf(kind listKind, values ...value) value {
	l := &list{kind: kind}
	for _, v := range values {
		if inner, ok := v.(*list); ok && kind == choice && inner.kind == choice {
			l.items = append(l.items, inner.items...)
		} else if v != nil {
			l.items = append(l.items, item{strconv.Itoa(len(l.items)), v})
		}
	}
	switch {
	case len(l.items) == 0:
		return nil
	case len(l.items) == 1 && kind == choice:
		return l.items[0].value
	}
	return l
}

// each applies f to v, or to each value that v may be.
func each(v value, f func(value) value) value {
	l, ok := v.(*list)
	if !ok || l.kind != choice {
		return f(v)
	}
	results := make([]value, len(l.items))
	for i, item := range l.items {
		results[i] = f(item.value)
	}
	return listOf(choice, results...)
}

// elements returns what a loop over v yields, and whether that is known.
func elements(v value) (items []item, known bool) {
	l, ok := v.(*list)
	switch {
	case !ok:
		return nil, false
	case l.kind == sequence:
		return l.items, true
	case l.kind != choice:
		return []item{{value: v}}, true
	}
	for _, one := range l.items {
		inner, _ := elements(one.value)
		for _, element := range inner {
			items = append(items, item{value: element.value})
		}
	}
	return items, true
}

func values(items []item) []value {
	all := make([]value, len(items))
	for i, item := range items {
		all[i] = item.value
	}
	return all
}

// element returns v[key]. With an unknown key that is any of the elements.
func element(v, key value) value {
	items, _ := elements(v)
	if name, ok := plain(key); ok {
		if i, err := strconv.Atoi(name); err == nil && 0 <= i && i < len(items) && items[i].key == name {
			return items[i].value
		}
		if i := slices.IndexFunc(items, func(it item) bool { return it.key == name }); i >= 0 {
			return items[i].value
		}
	}
	return listOf(choice, values(items)...)
}

// member returns a field or method of a struct.
func (w *walker) member(v value, name string) value {
	return each(v, func(v value) value {
		l, ok := v.(*list)
		if ok && l.kind == wrapped && !isUndo(name) {
			return l
		}
		if !ok || l.kind != record {
			return nil
		}
		if i := slices.IndexFunc(l.items, func(it item) bool { return it.key == name }); i >= 0 {
			return l.items[i].value
		}
		if i := slices.IndexFunc(w.methods[l.named], func(d *declaration) bool { return d.name == name }); i >= 0 {
			return bound(w.global(w.methods[l.named][i]), l)
		}
		return nil
	})
}

// bound gives a method its receiver.
func bound(method, receiver value) value {
	fn, ok := method.(function)
	if !ok {
		return nil
	}
	if l, ok := receiver.(*list); ok {
		fn.step = l.step
	}
	fn.receiver = receiver
	return fn
}

// runnable reports whether v holds DDL or a function.
func runnable(v value) bool {
	switch v := v.(type) {
	case text:
		return slices.ContainsFunc(v.pieces, func(p piece) bool { return p.ddl })
	case *list:
		return slices.ContainsFunc(v.items, func(it item) bool { return runnable(it.value) })
	}
	return v != nil
}

// A frame holds the local variables of a call.
type frame struct {
	variables map[types.Object]*variable
	outer     *frame
	results   []value
}

type variable struct {
	value    value
	ranges   bool // it is the key of a range
	branches int  // how many undecided ones were open when it was declared
}

func (f *frame) find(obj types.Object) *variable {
	for ; f != nil; f = f.outer {
		if v := f.variables[obj]; v != nil {
			return v
		}
	}
	return nil
}

func isString(t types.Type) bool { return t != nil && syntax.IsText(t) }
