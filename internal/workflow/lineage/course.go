package lineage

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A course is where the value of an expression goes, as far as syntax shows: through
// the variables of its function, and out of a helper that only one version has.
//
//	id := uuid.New()              the variable id
//	save(Order{ID: id})           the field ID of Order
//	log.Printf("made %s", id)     a message
type course struct {
	places []place
	direct int        // how many of the places its own statement fills
	passed []ast.Node // the expressions that hold the value on its way
}

// The bounds of a course, which keep the work for each finding constant.
const (
	maxHops   = 4
	maxPassed = 64
)

func courseOf(p *piece, from *syntax.Cursor) *course {
	c := &course{}
	if from != nil {
		c.follow(p, from, 0)
	}
	return c
}

func (c *course) follow(p *piece, from *syntax.Cursor, hops int) {
	if hops > maxHops || len(c.passed) > maxPassed {
		return
	}
	first, at := len(c.places), from
	var last []place
	for ; at != nil; at = outward(at) {
		c.passed, last = append(c.passed, at.Node()), p.placesFilledBy(at)
		c.places = append(c.places, last...)
		if len(last) > 0 && last[0].role != argument {
			break
		}
	}
	// In log.Info("made", zap.String("id", id)), String is as much a message as Info.
	if own := c.places[first:]; slices.ContainsFunc(own, func(to place) bool { return to.role == message }) {
		for i := range own {
			if own[i].role == callee {
				own[i].role = message
			}
		}
	}
	if hops == 0 {
		c.direct = len(c.places)
	}
	if at == nil {
		return
	}
	if last[0].role == result && p.twin == nil && len(p.callers) > 0 {
		c.places = c.places[:len(c.places)-1]
		c.direct = min(c.direct, len(c.places))
		for _, caller := range p.callers {
			c.followAll(caller, caller.outline().mentions[p.bareName()], hops)
		}
	}
	for _, to := range last {
		if to.role == variable {
			c.followAll(p, p.outline().reads(to.name, at.Parent()), hops)
		}
	}
}

func (c *course) followAll(p *piece, uses []*syntax.Cursor, hops int) {
	for _, use := range uses[:min(len(uses), maxPassed)] {
		c.follow(p, use, hops+1)
	}
}

// outward returns the expression that takes in the value of another, or nil.
// What a function literal returns goes where the literal does.
func outward(at *syntax.Cursor) *syntax.Cursor {
	switch at.Parent().Node().(type) {
	case ast.Expr:
		return at.Parent()
	case *ast.ReturnStmt:
		return enclosingLiteral(at)
	}
	return nil
}

func enclosingLiteral(at *syntax.Cursor) *syntax.Cursor {
	for literal := range at.Parent().Enclosing((*ast.FuncLit)(nil)) {
		return literal
	}
	return nil
}

// having returns the places with one of some roles.
func (c *course) having(roles ...role) []place {
	return slices.DeleteFunc(slices.Clone(c.places), func(p place) bool { return !slices.Contains(roles, p.role) })
}

// joins reports whether two values may end in one place. Anything can be logged, so messages count only for want of more.
func (c *course) joins(other *course) bool {
	for _, roles := range [][]role{{field, callee, result}, {field, callee, result, message}} {
		if mine, theirs := c.having(roles...), other.having(roles...); len(mine) > 0 && len(theirs) > 0 {
			return shared(mine, theirs) > 0
		}
	}
	return true
}

// first returns the place in which the value's own statement leaves it, or the zero place.
func (c *course) first() place {
	if c.direct == 0 {
		return place{}
	}
	return c.places[c.direct-1]
}
