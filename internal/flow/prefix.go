package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A PrefixUse is a place where a prefix is passed or joined.
type PrefixUse struct {
	Node    ast.Node
	Prefix  string // without the separator; empty if Dynamic
	Dynamic bool   // it is neither a constant nor a forwarded parameter
	Minting bool   // it is for a new ID, not for a converted one
	// TypeID is the prefix as a TypeID library gets it; empty if none does.
	TypeID      string
	Entity      string // of the first destination with one that the ID reaches
	Record      string // the entity of the first struct whose own ID it becomes
	Constructor bool   // that destination is the result of a function named New<X>ID
	Const       *types.Const
	Taker       string // the function that it is passed to, if any
	Origin      string // where the constant comes from, if that is another package

	joined bool
}

// Claim is what the use says of its prefix, in the package with an import path.
func (use PrefixUse) Claim(pkg string) Claim {
	return Claim{use.Prefix, use.Entity, use.Record, use.Constructor, pkg}
}

func (t *tracer) prefixArgumentSink(c *call) {
	callee := c.callee
	arg := c.operand(callee.prefixArg)
	if arg == nil {
		return
	}
	d := Detail{Kind: prefixSink, Name: callee.Name()}
	mint, isMinter := roleOf[catalog.Mint](callee)
	if isMinter && t.mints(c, mint) || !isMinter && t.callResult(c, 0).hasFresh() {
		d.Flags |= minting
	} else if len(callee.roles) == 0 && !t.isAboutIDs(callee) {
		return
	}
	if !callee.Configured && len(callee.roles) > 0 && (mint.Scheme == catalog.TypeID || t.class(t.resultType(c, 0)).id.Scheme == catalog.TypeID) {
		d.Flags |= typeID
	}
	t.emit(Sink{Detail: d, Value: t.eval(arg), Node: arg, Op: c.expr}, nil)
}

// isAboutIDs reports whether a generator package's function that mints nothing still takes an ID's prefix.
// In a package that is a generator among much else, a prefix may as well be a key's or a path's.
func (t *tracer) isAboutIDs(c *Callee) bool {
	return !c.words.Says(names.OtherThing)
}

func (t *tracer) findPrefixUses() {
	for _, s := range t.sinks[prefixSink] {
		for _, shape := range s.Value {
			t.notePrefix(s, shape)
		}
	}
	for _, s := range t.sinks[joinSink] {
		if t.joinsFreshID(s) {
			for _, shape := range s.Value {
				t.notePrefix(s, shape)
			}
		}
	}
	t.findPrefixMethods()
	slices.SortStableFunc(t.Prefixes, func(a, b PrefixUse) int { return t.compareNodes(a.Node, b.Node) })
	t.mergePrefixUses()
}

func (t *tracer) joinsFreshID(s *Sink) bool {
	if s.Context.hasFresh() {
		return true
	}
	// A parameter counts if every caller here passes one.
	passed := t.closeOver(s.Context, nil).filter(func(s Shape) bool { return !s.has(Input) })
	return len(passed) > 0 && !slices.ContainsFunc(passed, func(s Shape) bool { return !Value{s}.hasFresh() })
}

func (t *tracer) notePrefix(s *Sink, shape Shape) {
	use := PrefixUse{Node: s.Node, Taker: cmp.Or(s.Via, s.Name), Minting: s.Is(minting), joined: s.Kind == joinSink}
	raw, constant := shape.Constant()
	if !constant {
		// A join with a computed head is only known to be a prefix when a function takes it as one.
		use.Dynamic = slices.ContainsFunc(shape, func(p Part) bool { return p.Kind != Text && !p.isInput() && !p.Has(Inherited) })
		if use.Dynamic && (!use.joined || s.Via != "") {
			t.Prefixes = append(t.Prefixes, use)
		}
		return
	}
	separator := t.policy.Separator
	i := slices.IndexFunc(shape, func(p Part) bool { return !p.Has(Inherited) && p.Text != separator })
	if i < 0 || use.joined && (!strings.HasSuffix(raw, separator) || !t.isPrefixJoin(shape[i], raw)) {
		return
	}
	part := shape[i]
	if use.Prefix = strings.TrimSuffix(raw, separator); s.Is(typeID) {
		use.TypeID = raw
	}
	if part.Has(Passed) {
		use.Node = part.node
	}
	if e, ok := part.node.(ast.Expr); ok {
		use.Const = t.constantIn(e)
	}
	use.Entity, use.Record, use.Constructor = t.entitiesReached(part.node)
	if use.Prefix != "" {
		t.Prefixes = append(t.Prefixes, use)
	}
}

// isPrefixJoin reports whether a head that is joined to a fresh ID makes an entity's ID,
// and not a sentence, a path, a request ID or a secret.
func (t *tracer) isPrefixJoin(part Part, head string) bool {
	if strings.ContainsAny(strings.TrimSuffix(head, t.policy.Separator), " \t\n/\\:.=?&\"'`%@") {
		return false
	}
	if t.inFileNames[part.node] && len(t.Reaches(part.node, IDSink)) == 0 {
		return false
	}
	return len(t.Reaches(part.node, RequestSink)) == 0 && len(t.Reaches(part.node, SecretSink)) == 0
}

func (t *tracer) constantIn(e ast.Expr) *types.Const {
	if conversion, ok := ast.Unparen(e).(*ast.CallExpr); ok && len(conversion.Args) == 1 {
		e = conversion.Args[0]
	}
	named, _ := t.objectOf(e).(*types.Const)
	if named == nil || named.Pkg() == nil || named.Parent() != named.Pkg().Scope() {
		return nil
	}
	return named
}

// entitiesReached returns the entity of the first destination that has one, among those that
// the prefix at a node is minted into, and that of the first record whose own ID it becomes.
func (t *tracer) entitiesReached(prefix ast.Node) (first, record string, constructor bool) {
	for _, s := range t.Reaches(prefix, IDSink) {
		mints := slices.ContainsFunc(s.Value, func(shape Shape) bool { return len(shape) > 0 && shape[0].node == prefix && Value{shape}.hasFresh() })
		// A value that may have several prefixes does not say which of them this entity gets.
		ids := s.Value.Minted(t.policy.Separator)
		mixed := slices.ContainsFunc(ids, func(id Minted) bool { return id.Prefixed && ids[0].Prefixed && id.Prefix != ids[0].Prefix })
		if !mints || mixed || s.Entity == "" {
			continue
		}
		// A constructor's callers may come first in the source, but it names the entity.
		if s.Is(Constructor) {
			return s.Entity, "", true
		}
		if first = cmp.Or(first, s.Entity); s.Is(OwnID) {
			record = cmp.Or(record, s.Entity)
		}
	}
	if record != "" && names.Related(first, record) {
		first = record // invID may be an invoice's or an invitation's
	}
	return first, record, false
}

// mergePrefixUses makes one use of those that are the same constant at one place, found by several leads.
// Where a function takes a prefix, whatever more it joins to it is no second one.
func (t *tracer) mergePrefixUses() {
	var merged []PrefixUse
	start := 0 // of the uses at the current node
	for _, use := range t.Prefixes {
		if start < len(merged) && merged[start].Node != use.Node {
			start = len(merged)
		}
		i := slices.IndexFunc(merged[start:], func(known PrefixUse) bool {
			return known.Dynamic == use.Dynamic && (known.Prefix == use.Prefix || use.joined && !known.joined)
		})
		if i < 0 {
			merged = append(merged, use)
			continue
		}
		known := &merged[start+i]
		known.Minting = known.Minting || use.Minting
		known.TypeID = cmp.Or(known.TypeID, use.TypeID)
	}
	t.Prefixes = merged
}

// claims returns what importers need to see a collision with this package.
func (t *tracer) claims() []Claim {
	var claims []Claim
	for _, use := range t.Prefixes {
		checked := t.scope.FileAt(use.Node.Pos()).LeftOut == ""
		if checked && use.Entity != "" && len(t.policy.Registry.Declared(use.Prefix)) == 0 {
			claims = append(claims, use.Claim(t.scope.Path))
		}
	}
	return claims
}
