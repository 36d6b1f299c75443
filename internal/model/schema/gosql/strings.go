package gosql

import (
	"go/ast"
	"regexp"
	"slices"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
)

func (w *walker) builtin(name string, e *ast.CallExpr) value {
	switch name {
	case "append":
		var items []item
		for i, arg := range e.Args {
			if i == 0 || e.Ellipsis.IsValid() {
				inner, _ := elements(w.eval(arg))
				items = append(items, inner...)
			} else {
				items = append(items, item{value: w.evalIn(w.step.within(arg.Pos()), arg)})
			}
		}
		w.spend(len(items) / 64)
		return listOf(sequence, values(items)...)
	case "new":
		if named := w.builtType(e); named != nil {
			return &list{kind: record, named: named}
		}
	case "copy":
		w.run(w.eval(e.Args[len(e.Args)-1]))
	}
	return nil
}

// stringCall evaluates the functions of the standard library that put a statement together, and reports whether c is one.
func (w *walker) stringCall(c call, receiver value) (value, bool) {
	if c.callee == nil || c.callee.Pkg() == nil {
		return nil, false
	}
	switch symbol := syntax.SymbolOf(c.callee); {
	case symbol == "strings.Builder.String", symbol == "bytes.Buffer.String":
		return receiver, true
	case len(c.args) == 0:
	case symbol == "fmt.Sprintf":
		return w.sprintf(c, 0), true
	case symbol == "fmt.Fprintf" && len(c.args) > 1:
		w.write(c.Args[0], w.sprintf(c, 1), c.Args[1])
		return nil, true
	case symbol == "strings.Builder.WriteString", symbol == "bytes.Buffer.WriteString":
		if selector, ok := c.Fun.(*ast.SelectorExpr); ok {
			w.write(selector.X, c.args[0], c.Args[0])
		}
		return nil, true
	case symbol == "strings.Join" && len(c.args) == 2:
		return w.joinList(c), true
	case (symbol == "strings.Replace" || symbol == "strings.ReplaceAll") && len(c.args) > 2:
		return w.replaceAll(c), true
	case symbol == "strings.TrimSpace", quoting().MatchString(c.callee.Name()) && len(c.args) == 1: // pq.QuoteIdentifier(table)
		return c.args[0], true
	}
	return nil, false
}

var quoting = lazy.Regexp(`^[qQ]uote(Ident|Identifier|Name|Table|TableName)?$`)

// texts returns the arguments from the one at an index on.
func (w *walker) texts(c call, from int) (all []text) {
	for i := from; i < len(c.args); i++ {
		if !c.Ellipsis.IsValid() || i < len(c.args)-1 {
			all = append(all, w.orOpen(c.args[i], c.Args[i]))
			continue
		}
		items, _ := elements(c.args[i])
		for _, item := range items {
			all = append(all, w.orOpen(item.value, c.Args[i]))
		}
	}
	return all
}

func (w *walker) sprintf(c call, format int) value {
	return each(c.args[format], func(v value) value {
		if t, ok := v.(text); ok {
			return w.format(t, verb(), w.texts(c, format+1))
		}
		return nil
	})
}

// write appends to a local strings.Builder or bytes.Buffer.
func (w *walker) write(builder ast.Expr, v value, e ast.Expr) {
	if address, ok := builder.(*ast.UnaryExpr); ok {
		builder = address.X
	}
	if local := w.frame.find(w.Referent(builder)); local != nil {
		before, _ := local.value.(text)
		local.value = w.join(before, w.orOpen(v, e))
	}
}

func (w *walker) joinList(c call) value {
	items, known := elements(c.args[0])
	if !known {
		return nil
	}
	var parts []text
	for _, item := range items {
		parts = append(parts, w.orOpen(c.args[1], c.Args[1]), w.orOpen(item.value, c.Args[0]))
	}
	return w.join(slices.Delete(parts, 0, min(1, len(parts)))...)
}

func (w *walker) replaceAll(c call) value {
	old, known := plain(c.args[1])
	return each(c.args[0], func(v value) value {
		if t, ok := v.(text); ok && known && old != "" {
			return w.replace(t, regexp.MustCompile(regexp.QuoteMeta(old)), func(piece) text { return w.orOpen(c.args[2], c.Args[2]) })
		}
		return v
	})
}
