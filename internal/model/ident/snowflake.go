package ident

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// Snowflakes is the fact of a package that, itself or through its imports, puts snowflakes into integer fields.
// One package often declares a record, a second mints its ID, and a third sends it.
type Snowflakes struct {
	Fields []string // each as importpath.Type.Field, sorted
}

func (*Snowflakes) AFact() {}

func (f *Snowflakes) String() string { return fmt.Sprintf("snowflakes(%d fields)", len(f.Fields)) }

// Flakes knows the integer fields that hold snowflakes.
type Flakes struct {
	*model.Package
	symbols []string            // as in [Snowflakes]
	filled  map[*types.Var]bool // those that this package fills
	// Expected says that the policy or a generator has snowflakes, so that a package out of sight may fill any field with one.
	Expected bool
	// Clues name, as [FieldSymbol] does, the fields that this package fills, and those that it copies others into.
	Clues []record.Clue
}

// FindSnowflakes finds the 64-bit fields that the package or its imports fill with a snowflake, or with a copy
// of such a field, and exports them. Unless a snowflake library is in use here, only fields named for IDs are looked at.
func FindSnowflakes(pkg *model.Package) *Flakes {
	m := &Flakes{Package: pkg, filled: map[*types.Var]bool{}}
	for _, imported := range m.Pass.Pkg.Imports() {
		if theirs := new(Snowflakes); m.Owns(imported) && m.Pass.ImportPackageFact(imported, theirs) {
			m.symbols = append(m.symbols, theirs.Fields...)
		}
	}
	m.symbols = slices.Compact(slices.Sorted(slices.Values(m.symbols)))
	inUse := len(m.symbols) > 0 || slices.ContainsFunc(m.Calls, func(c *model.Call) bool {
		mint, _ := model.RoleOf[catalog.Mint](c.Callee)
		return mint.Scheme == catalog.Snowflake || c.Callee != nil && c.Callee.Generator
	})
	var open []flow.Assignment
	for _, a := range m.Assignments {
		if a.Form == flow.FieldForm && a.Expr != nil && IsWideInteger(a.Field.Type()) && (inUse || model.HoldsID(m.Words(a.Name))) {
			open = append(open, a)
		}
	}
	// A copy may come before the store that it copies. Few records are copied more often than this.
	const mostCopies = 4
	for range mostCopies {
		before := len(open)
		open = slices.DeleteFunc(open, m.storesSnowflake)
		if len(open) == before {
			break
		}
	}
	m.Expected = m.expectsSnowflakes()
	if m.Expected {
		for _, a := range open {
			for _, from := range m.FieldsRead(a.Expr) {
				m.Clues = append(m.Clues, record.Clue{Name: FieldSymbol(a.Field, a.Holder), If: from})
			}
		}
	}
	if len(m.symbols) > 0 && m.Pass.Pkg.Name() != "main" {
		m.Pass.ExportPackageFact(&Snowflakes{m.symbols})
	}
	return m
}

func (m *Flakes) expectsSnowflakes() bool {
	return slices.Contains(m.Scope.Service.Schemes, catalog.Snowflake) ||
		slices.ContainsFunc(generators.Of(m.Policy).Packages, func(g *generators.Package) bool { return g.Snowflakes })
}

// storesSnowflake reports whether an assignment puts a snowflake into its field, and notes that.
func (m *Flakes) storesSnowflake(a flow.Assignment) bool {
	if !m.IsSnowflake(a.Expr, a.Value()) {
		return false
	}
	m.filled[a.Field.Origin()] = true
	if symbol := FieldSymbol(a.Field, a.Holder); symbol != "" {
		m.Clues = append(m.Clues, record.Clue{Name: symbol})
		if i, found := slices.BinarySearch(m.symbols, symbol); !found {
			m.symbols = slices.Insert(m.symbols, i, symbol)
		}
	}
	return true
}

// IsSnowflake reports whether an expression with a value may be a snowflake.
func (m *Flakes) IsSnowflake(e ast.Expr, v value.Value) bool {
	isFlake := func(p value.Part) bool { return model.SchemeOf(p) == catalog.Snowflake && !p.Has(model.Piece) }
	return slices.ContainsFunc(m.CloseOver(v, nil).Wholes(model.Fresh), isFlake) || m.readsSnowflake(e)
}

// readsSnowflake reports whether an expression is a snowflake by its type or its field.
func (m *Flakes) readsSnowflake(e ast.Expr) bool {
	return slices.ContainsFunc(m.numbersBehind(e), func(e ast.Expr) bool {
		field, holder := m.fieldAt(e)
		return field != nil && m.HoldsSnowflake(field, holder) || m.ClassOf(e).ID.Scheme == catalog.Snowflake
	})
}

// FieldsRead returns the symbols of the fields that an expression may be a copy of.
func (m *Flakes) FieldsRead(e ast.Expr) (symbols []string) {
	for _, e := range m.numbersBehind(e) {
		if field, holder := m.fieldAt(e); field != nil && FieldSymbol(field, holder) != "" {
			symbols = append(symbols, FieldSymbol(field, holder))
		}
	}
	return symbols
}

// numbersBehind returns the origins of an expression, without what only changes their types: row.ID, and id for int64(id) or id.Int64().
func (m *Flakes) numbersBehind(e ast.Expr) []ast.Expr {
	origins := m.Origins(syntax.Pointee(e), 2)
	for i, e := range origins {
		if call, ok := e.(*ast.CallExpr); ok && m.Info.Types[call.Fun].IsType() {
			origins[i] = call.Args[0]
		} else if pass, ok := model.RoleOf[catalog.Pass](m.CalleeAt(e)); ok && pass.Arg == catalog.Receiver && m.CallAt(e).Recv != nil {
			origins[i] = m.CallAt(e).Recv
		}
	}
	return origins
}

func (m *Flakes) fieldAt(e ast.Expr) (field *types.Var, holder types.Type) {
	if read, ok := e.(*ast.SelectorExpr); ok && m.VariableOf(read) != nil && m.VariableOf(read).IsField() {
		return m.VariableOf(read), m.Info.TypeOf(read.X)
	}
	return nil, nil
}

// HoldsSnowflake reports whether [FindSnowflakes] found a field, which holder declares or embeds.
func (m *Flakes) HoldsSnowflake(field *types.Var, holder types.Type) bool {
	if m.filled[field.Origin()] || len(m.symbols) == 0 {
		return m.filled[field.Origin()]
	}
	_, found := slices.BinarySearch(m.symbols, FieldSymbol(field, holder))
	return found
}

// FieldSymbol names a field alike in every package, or returns "" if its struct has no name.
func FieldSymbol(field *types.Var, holder types.Type) string {
	declarer, _ := syntax.FieldDeclaration(field.Origin(), holder)
	if declarer == nil || declarer.Pkg() == nil || declarer.Parent() != declarer.Pkg().Scope() {
		return ""
	}
	return declarer.Pkg().Path() + "." + declarer.Name() + "." + field.Name()
}

// IsWideInteger reports whether a type is an integer of 64 bits, or a pointer to or a slice of one.
func IsWideInteger(typ types.Type) bool {
	switch outer := typ.Underlying().(type) {
	case *types.Pointer:
		typ = outer.Elem()
	case *types.Slice:
		typ = outer.Elem()
	}
	basic, ok := typ.Underlying().(*types.Basic)
	return ok && slices.Contains([]types.BasicKind{types.Int64, types.Uint64, types.Int, types.Uint}, basic.Kind())
}
