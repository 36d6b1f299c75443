package generators

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A Minter is a library's function that mints.
type Minter struct {
	Symbol string // importpath.Name
	catalog.Mint
}

// Replaces reports whether m gives IDs that can stand for those of old: they have the same format,
// rows that sort by time go on doing so, and what was random does not become guessable.
func (m Minter) Replaces(old Minter) bool {
	return m.Scheme != "" && m.format() == old.format() && (m.Ordered || !old.Ordered) && (!m.Guessable || old.Guessable)
}

// format is the scheme, where all its libraries write an ID in one way, and else the function itself.
func (m Minter) format() string {
	switch {
	case m.Scheme == catalog.NanoID, m.Scheme == catalog.CUID, m.Scheme == catalog.Compound, strings.Contains(m.Symbol, "shortuuid"):
		return m.Symbol
	}
	return string(m.Scheme)
}

// IsPlain reports whether a call with a number of arguments gives an ID with no prefix, and of no length or alphabet of its own.
func (m Minter) IsPlain(args int) bool {
	return m.Scheme != "" && !m.Prefixed && !m.Factory && m.When != catalog.IfEmpty && (args == 0 || m.format() != m.Symbol)
}

// BareMinter returns what idlint's own ids.New is for one of its ID types, such as ULID, if the entity has no prefix.
func BareMinter(idType string) Minter {
	id, _ := catalog.Find[catalog.IDType](catalog.Roles(catalog.Generator)[idType])
	return Minter{catalog.Generator + "." + idType, catalog.Mint{Scheme: id.Scheme, Ordered: id.Ordered, Guessable: id.Guessable}}
}

// IsDouble reports whether a type or a constructor is named as a generator for tests.
func IsDouble(name string) bool {
	return names.Of(name).Has("fake", "mock", "stub", "test", "testing", "fixed", "static", "constant", "seq", "sequence", "sequential",
		"counter", "counting", "deterministic", "noop", "nop")
}

// Spellings returns the mint at cur and then each call around it that only unwraps or formats it.
func Spellings(info *types.Info, cur *syntax.Cursor) []ast.Expr {
	list := []ast.Expr{cur.Node().(ast.Expr)}
	for {
		switch outer := cur.Parent().Node().(type) {
		case *ast.SelectorExpr:
			cur = cur.Parent()
			if outer.Sel.Name != "String" || !cur.IsCalled() {
				return list
			}
		case *ast.CallExpr:
			if !Unwraps(info, outer) {
				return list
			}
		default:
			return list
		}
		cur = cur.Parent()
		list = append(list, cur.Node().(ast.Expr))
	}
}
