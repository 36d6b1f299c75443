package change

import (
	"go/ast"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
)

// setsOtherRecord reports whether two functions set a field of a variable, and those are different records:
// the old type still has its field, or it is gone and the new one is not much like it. A field that moved into an embedded type is the same.
//
//	func (c *Cart) BeforeCreate() { c.ID = uuid.New() }    is not    func (c *Coupon) BeforeCreate() { c.ID = uuid.New() }
func setsOtherRecord(old, now *spot) bool {
	before, isLocal := old.record()
	today, _ := now.record()
	if before == "" || today == "" || before == today || handedOver(old, now) || now.piece.twin != nil && now.piece.twin.calls[old.piece] {
		return false
	}
	// A function that stays may come to take another type, or to build a variant of its own.
	if old.piece.name == now.piece.name && (!isLocal || inCommon(stems(before), stems(today)) > 0) {
		return false
	}
	was, is := old.piece.version.declaration(old.piece.dir(), before), now.piece.version.declaration(now.piece.dir(), today)
	name := old.course().first().name
	if was == nil || is == nil || !was.declares[name] {
		return false
	}
	if kept := now.piece.version.declaration(old.piece.dir(), before); kept != nil {
		return kept.declares[name]
	}
	isRenamed := was.twin == is && was.shape == is.shape
	return !isRenamed && 2*inCommon(was.declares, is.declares) < min(len(was.declares), len(is.declares))
}

// matchHandedOver matches the findings that fill one field of one type, where a function leaves that to its caller or its callee.
//
//	save(&Order{ID: uuid.New()})    becomes    save(&Order{})    with    func save(o *Order) { o.ID = uuid.New(); … }
func (m *matcher) matchHandedOver() {
	fits := func(old, now *spot) bool {
		return handedOver(old, now) && old.piece.twin.outline().fillers[old.course().first().name] == nil && m.same(old, now)
	}
	m.stepIf(fits, func(s *spot) spotKey {
		if s.piece == nil || !s.statement().unique {
			return spotKey{}
		}
		to := s.course().first()
		record, _ := s.record()
		if owner := slices.Concat(to.owner, names.Of(record)); len(owner) > 0 {
			return spotKey{before: strings.Join(owner, " "), code: to.name}
		}
		return spotKey{}
	})
}

// record returns the type of the variable whose field a finding's statement sets, if its own package declares that.
// The variable is a receiver or a parameter, or else it is local and starts as a literal.
func (s *spot) record() (name string, isLocal bool) {
	holder, _, _ := strings.Cut(s.course().target(), ".")
	mentions := s.piece.outline().mentions[holder]
	if s.course().target() != holder+"."+s.course().first().name+" =" || len(mentions) == 0 {
		return "", false
	}
	var typ ast.Expr
	switch declaration := mentions[0].Parent().Node().(type) {
	case *ast.Field:
		typ = declaration.Type
	case *ast.AssignStmt:
		if literal, ok := syntax.Pointee(declaration.Rhs[0]).(*ast.CompositeLit); ok && len(declaration.Lhs) == 1 {
			typ, isLocal = literal.Type, true
		}
	}
	if typ == nil || strings.Contains(types.ExprString(typ), ".") {
		return "", false
	}
	return lastName(typ), isLocal
}

// declaration returns the piece with a name in a directory's package, or nil. It reads the files that did not change too.
func (v *version) declaration(dir, name string) *piece {
	if v.whole[dir] == nil {
		v.whole[dir] = map[string]*piece{}
		for _, base := range source.List(v.tree, filepath.Join(v.root, dir)).GoFiles() {
			f := v.files[path.Join(dir, base)]
			if f == nil {
				f = readFile(v.tree, v.root, path.Join(dir, base))
			}
			if f != nil {
				for _, p := range f.pieces {
					p.version, v.whole[dir][p.name] = v, p
				}
			}
		}
	}
	return v.whole[dir][name]
}
