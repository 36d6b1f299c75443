package change

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/syntax"
)

// A course is where the value of an expression goes, as far as syntax shows: through
// the variables of its function, out of a helper or package variable that only one version has, and into a parameter that only one has.
//
//	id := uuid.New()              the variable id
//	save(Order{ID: id})           the field ID of Order
//	log.Printf("made %s", id)     a message
type course struct {
	places  []place
	direct  int        // how many of the places its own statement fills
	passed  []ast.Node // the expressions that hold the value on its way
	entered []*piece   // the functions that have gained or lost a parameter which does, or a call which gives it
	stops   []stop
	detours []detour
	// callable says that the value is a function, or the result of a literal one, so that it goes on from the calls of what holds it.
	callable bool
}

// A stop is an expression that hands a value to a variable, a field, a call or a result.
type stop struct {
	piece *piece
	at    *syntax.Cursor
}

// A detour is where a value goes on within a literal that holds it, or in a function that only one version gives it to.
type detour struct {
	piece *piece
	uses  []*syntax.Cursor
	hops  int
}

// The bounds of a course, which keep the work for each finding constant.
const (
	maxHops   = 4
	maxPassed = 64
)

func courseOf(p *piece, from *syntax.Cursor) *course {
	c := &course{}
	if from != nil {
		c.callable = isCallable(from)
		c.follow(p, from, 0)
	}
	// Detours come last, so that they cannot use up the bounds.
	plain := len(c.places)
	for i := 0; i < len(c.detours); i++ {
		c.followAll(c.detours[i].piece, c.detours[i].uses, c.detours[i].hops)
	}
	for i := plain; i < len(c.places); i++ {
		c.places[i].remote = true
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
		if slices.ContainsFunc(last, place.takes) && !slices.ContainsFunc(c.places[first:], place.takes) {
			c.stops = append(c.stops, stop{p, at})
		}
		c.places = append(c.places, last...)
		if slices.ContainsFunc(last, place.keeps) {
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
	constructor := slices.IndexFunc(c.places[first:], place.constructs)
	for _, to := range last {
		if c.callable && to.role == field {
			c.followCalls(p.version, to.name, hops)
		}
		switch {
		case p.twin == nil && len(p.callers) > 0 && (to.role == result || to.role == variable && p.yields(to.name)):
			c.places = c.places[:len(c.places)-len(last)] // its caller's places count, and not its own results
			c.direct = min(c.direct, len(c.places))
			for _, caller := range p.callers {
				c.followAll(caller, caller.outline().mentions[p.bareName()], hops)
			}
		case to.role == field && syntax.Is[*ast.KeyValueExpr](at.Parent().Node()):
			c.detours = append(c.detours, detour{p, []*syntax.Cursor{at.Parent().Parent()}, hops})
		case to.role == field && p.twin == nil && len(p.callers) > 0 && slices.Contains(p.parameters(), to.name):
			c.leave(p, slices.Index(p.parameters(), to.name), hops)
		case to.role == variable:
			c.followAll(p, p.outline().reads(to.name, at.Parent()), hops)
		}
	}
	for i := first + constructor + 1; constructor >= 0 && i < len(c.places); i++ {
		c.places[i].built = true
	}
	c.enter(p, from, hops)
}

// enter follows an argument into the function that takes it, if that has gained or lost the parameter, or if only one version calls it here.
//
//	func open() { save(uuid.New()) }    becomes    func open(id ID) { save(id) }    with    open(uuid.New())
func (c *course) enter(p *piece, from *syntax.Cursor, hops int) {
	for at := from; at != nil; at = outward(at) {
		call, ok := at.Parent().Node().(*ast.CallExpr)
		if !ok || at.IsCalled() {
			continue
		}
		i, name := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return arg == at.Node() }), lastName(call.Fun)
		for _, f := range p.callees(call) {
			own := f.parameters
			if i < 0 || len(own) == 0 {
				continue
			}
			parameter := own[min(i, len(own)-1)]
			switch uses := f.piece.outline().mentions[parameter]; {
			case f.piece != p && f.piece.twin != nil && !slices.Contains(f.piece.twin.parameters(), parameter):
				c.entered = append(c.entered, f.piece)
				c.followAll(f.piece, uses, hops)
			case p.twin == nil || p.twin.outline().mentions[name] == nil:
				c.detours = append(c.detours, detour{f.piece, uses, hops})
			}
		}
	}
}

// leave follows a value out of a helper through the pointer that is its parameter i.
//
//	order.ID = uuid.New()    becomes    assign(&order.ID)    with    func assign(to *ID) { *to = uuid.New() }
func (c *course) leave(helper *piece, i, hops int) {
	for _, caller := range helper.callers {
		for _, use := range first(caller.outline().mentions[helper.bareName()], maxHolders) {
			call := use.Innermost((*ast.CallExpr)(nil))
			if call == nil || i >= len(call.Node().(*ast.CallExpr).Args) {
				continue
			}
			target := []ast.Expr{syntax.Pointee(call.Node().(*ast.CallExpr).Args[i])}
			for _, to := range caller.targets(target, target, target[0]) {
				c.places = append(c.places, to)
				if to.role == variable {
					c.followAll(caller, caller.outline().mentions[to.name], hops)
				}
			}
		}
	}
}

func (c *course) followAll(p *piece, uses []*syntax.Cursor, hops int) {
	for _, use := range first(uses, maxPassed) {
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
	return at.Parent().Innermost((*ast.FuncLit)(nil))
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

// target returns the field that the value's own statement assigns it to, as that is spelled: "order.ID =". It may be empty.
func (c *course) target() string {
	if c.direct < 2 || c.first().role != field {
		return ""
	}
	return c.places[c.direct-2].name
}

// statements returns the texts of those that hand a value on.
func (c *course) statements() []string {
	return lists.Map(c.stops, func(s stop) string { return s.piece.statementAt(s.piece.indexOf(s.at.Node())).text })
}

// company returns the names and literals that stand beside a value in the statements that it passes.
func (c *course) company() map[string]bool {
	words := map[string]bool{}
	for _, s := range c.stops {
		whole := s.at
		for syntax.Is[ast.Expr](whole.Parent().Node()) {
			whole = whole.Parent()
		}
		if syntax.Is[*ast.AssignStmt](whole.Parent().Node()) {
			whole = whole.Parent()
		}
		for _, leaf := range first(after(s.piece.outline().leaves, whole.Node().Pos()), maxPassed) {
			if pos := leaf.Node().Pos(); pos < whole.Node().End() && !syntax.Contains(s.at.Node(), pos) {
				words[lastName(leaf.Node().(ast.Expr))] = true
			}
		}
	}
	return words
}
