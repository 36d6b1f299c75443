package ident

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// PrefixSink emits the sink for the argument that a call passes as a prefix.
func (m *Model) PrefixSink(c *model.Call) {
	callee := c.Callee
	arg := c.Arg(callee.PrefixArg)
	if arg == nil {
		return
	}
	d := model.Detail{Kind: model.PrefixSink, Name: callee.Name()}
	mint, isMinter := model.RoleOf[catalog.Mint](callee)
	if isMinter && m.mints(c, mint) || !isMinter && model.HasFresh(c.Result(0)) {
		d.Flags |= model.Minting
	} else if len(callee.Roles) == 0 && callee.Words.Says(names.OtherThing) {
		return // in a package that is a generator among much else, CacheKey(prefix) takes no ID's
	}
	if !callee.Configured && len(callee.Roles) > 0 && (mint.Scheme == catalog.TypeID || m.Class(c.ResultType(0)).ID.Scheme == catalog.TypeID) {
		d.Flags |= model.ForTypeID
	}
	m.Emit(model.Sink{Detail: d, Value: m.Eval(arg), Node: arg, Op: c.Expr})
}

// A prefixUse is a use on its way to being a record.
type prefixUse struct {
	record.PrefixUse
	joined bool // it is joined to an ID, not passed to a function that takes a prefix
}

// Prefixes returns the places where a prefix is passed or joined, in source order.
func (m *Model) Prefixes() []record.PrefixUse {
	var uses []prefixUse
	for _, s := range slices.Concat(m.Sinks(model.PrefixSink), m.Sinks(model.JoinSink)) {
		if s.Kind == model.JoinSink && !m.joinsFreshID(s) {
			continue
		}
		for _, shape := range s.Value {
			if use, ok := m.prefixAt(s, shape); ok {
				uses = append(uses, use)
			}
		}
	}
	uses = append(uses, m.prefixMethodUses()...)
	slices.SortStableFunc(uses, func(a, b prefixUse) int { return a.Site.Compare(b.Site) })
	return merge(uses)
}

func (m *Model) joinsFreshID(s *model.Sink) bool {
	if takesPrefix(s.Context) {
		return true
	}
	// A parameter counts if every caller here passes one.
	passed := m.CloseOver(s.Context, nil).Filter(func(s value.Shape) bool { return !s.Is(value.Input) || s[0].Owner == value.Nobody })
	return len(passed) > 0 && !slices.ContainsFunc(passed, func(s value.Shape) bool { return !takesPrefix(value.Value{s}) })
}

// prefixAt returns the use that one shape of a sink's value is, if any.
func (m *Model) prefixAt(s *model.Sink, shape value.Shape) (use prefixUse, ok bool) {
	use.Taker, use.Minting, use.joined = cmp.Or(s.Via, s.Name), s.Is(model.Minting), s.Kind == model.JoinSink
	shape = m.upToRegistered(shape)
	raw, constant := shape.Constant()
	if !constant {
		computed := func(p value.Part) bool { return p.Kind != value.Text && !p.IsInput() && !p.Has(value.Inherited) }
		// A join with a computed head is only known to be a prefix when a function takes it as one.
		if use.joined && s.Via == "" || !slices.ContainsFunc(shape, computed) {
			return use, false
		}
		use.Site, use.Dynamic = m.Scope.Site(s.Node), syntax.Quote(s.Node)
		return use, true
	}
	separator := m.Policy.Separator
	i := slices.IndexFunc(shape, func(p value.Part) bool { return !p.Has(value.Inherited) && p.Text != separator })
	if i < 0 || use.joined && (!strings.HasSuffix(raw, separator) || !m.isPrefixJoin(shape[i], raw)) {
		return use, false
	}
	part, at := shape[i], s.Node
	if m.isNoIDs(s, part) || len(s.Value) > 1 && names.IsPlaceholder(strings.TrimSuffix(raw, separator)) {
		return use, false
	}
	if part.Has(value.Passed) {
		at = part.Node
	}
	use.Site, use.Prefix, use.Const = m.Caused(at, s.Node, part), strings.TrimSuffix(raw, separator), m.constantAt(part.Node)
	if s.Is(model.ForTypeID) {
		use.TypeID = raw
	}
	use.Entity, use.Record, use.Constructor = m.entitiesReached(part.Node)
	if entity := cmp.Or(s.Entity, m.entityOfHolder(s)); entity != "" && use.Entity == "" {
		use.Entity, use.Constructor = entity, true
		// var SessionRefreshToken = NewFormat("secret_refresh_")
		if s.Entity == "" && m.Words(entity).IsCredential() && len(m.Policy.Registry.Declared(use.Prefix)) == 0 {
			return use, false
		}
	}
	return use, use.Prefix != ""
}

// upToRegistered returns a head without the labels that are joined on after a registered prefix:
//
//	PrefixWorkflow + "_" + kind + "_" + id
func (m *Model) upToRegistered(head value.Shape) value.Shape {
	separator := m.Policy.Separator
	if text, ok := head.Constant(); ok && len(m.Policy.Registry.Declared(strings.TrimSuffix(text, separator))) > 0 {
		return head
	}
	for end := len(head) - 1; end > 0; end-- {
		text, constant := head[:end].Constant()
		if prefix, ends := strings.CutSuffix(text, separator); constant && ends && len(m.Policy.Registry.Declared(prefix)) > 0 {
			return head[:end]
		}
	}
	return head
}

// isPrefixJoin reports whether a head that is joined to a fresh ID makes an entity's ID, as "usr_" does,
// and not a sentence, a path, a request ID or a secret.
func (m *Model) isPrefixJoin(part value.Part, head string) bool {
	if strings.ContainsAny(strings.TrimSuffix(head, m.Policy.Separator), " \t\n/\\:.=?&\"'`%@") {
		return false
	}
	return len(m.Reaches(part.Node, model.RequestSink)) == 0 && len(m.Reaches(part.Node, model.SecretSink)) == 0
}

// isNoIDs reports whether a prefix ends up only on secrets and the names of files, whichever function put it there:
//
//	apiKey := ids.New("sk")
//	os.Create(ids.New("export") + ".csv")
func (m *Model) isNoIDs(s *model.Sink, prefix value.Part) bool {
	if len(m.Reaches(prefix.Node, model.IDSink)) > 0 {
		return false
	}
	// An ID that is kept under a name of its own may name a file too: podUID := ids.New("pod").
	isKept := func(a flow.Assignment) bool {
		return a.Expr != nil && syntax.Contains(a.Expr, s.Node.Pos()) && m.Words(a.Name).Says(names.Identity)
	}
	return len(m.Reaches(prefix.Node, model.SecretSink)) > 0 || m.inFileNames[prefix.Node] && !slices.ContainsFunc(m.Assignments, isKept)
}

// constantAt returns the package-level constant that a node names or converts, if any.
func (m *Model) constantAt(node ast.Node) record.Constant {
	e, _ := node.(ast.Expr)
	if conversion, ok := ast.Unparen(e).(*ast.CallExpr); ok && len(conversion.Args) == 1 {
		e = conversion.Args[0]
	}
	named, _ := m.Referent(e).(*types.Const)
	if named == nil || named.Pkg() == nil || named.Parent() != named.Pkg().Scope() {
		return record.Constant{}
	}
	constant := record.Constant{Name: named.Name(), Package: named.Pkg().Path()}
	if typ := syntax.NamedType(named.Type()); typ != nil {
		constant.Type = typ.Name()
	}
	return constant
}

// entityOfHolder returns the entity that a package-level variable is named for, if the sink is in its declaration:
//
//	var Team = NewFormat("team_")
func (m *Model) entityOfHolder(s *model.Sink) string {
	decl, ok := m.DeclarationAt(s.Node.Pos()).(*ast.GenDecl)
	if !ok || decl.Tok != token.VAR {
		return ""
	}
	for _, spec := range decl.Specs {
		if spec := spec.(*ast.ValueSpec); len(spec.Names) == 1 && len(spec.Values) == 1 && syntax.Pointee(spec.Values[0]) == s.Op {
			name := slices.DeleteFunc(slices.Clone(m.Words(spec.Names[0].Name)), func(word string) bool {
				return names.Name{word}.Has("new", "format", "generator", "gen", "id", "ids", "default")
			})
			if len(name) > 0 && !m.ClassOf(spec.Values[0]).IsString && m.ClassOf(spec.Values[0]).ID.Scheme == "" {
				if entity := m.Policy.Registry.Entity(name.Entities()[0]); entity != nil {
					return entity.Name
				}
				return name.Entities()[0]
			}
		}
	}
	return ""
}

// entitiesReached returns the entity of the first destination that has one, among those that
// the prefix at a node is minted into, and that of the first record whose own ID it becomes.
func (m *Model) entitiesReached(prefix ast.Node) (first, record string, constructor bool) {
	for _, s := range m.Reaches(prefix, model.IDSink) {
		mints := slices.ContainsFunc(s.Value, func(shape value.Shape) bool {
			return len(shape) > 0 && shape[0].Node == prefix && model.HasFresh(value.Value{shape})
		})
		// A value that may have several prefixes does not say which of them this entity gets.
		ids := m.MintedIn(s.Value)
		// A generator's default for the empty prefix is no rival to the one that it is given.
		ids = slices.DeleteFunc(ids, func(id Minted) bool { return !id.Prefixed || id.Head.Node == id.Node && prefix != id.Node })
		mixed := slices.ContainsFunc(ids, func(id Minted) bool { return id.Prefix != ids[0].Prefix })
		if !mints || mixed || s.Entity == "" {
			continue
		}
		// A constructor's callers may come first in the source, but it names the entity.
		if s.Is(model.Constructor) {
			return s.Entity, "", true
		}
		first = cmp.Or(first, s.Entity)
		if s.Is(model.OwnID) {
			record = cmp.Or(record, s.Entity)
		}
	}
	if record != "" && names.Related(first, record) {
		first = record // invID may be an invoice's or an invitation's
	}
	return first, record, false
}

// merge makes one use of those that are the same constant at one place, found by several parameter sinks.
// Where a function takes a prefix, whatever more it joins to it is no second one.
func merge(uses []prefixUse) []record.PrefixUse {
	var merged []record.PrefixUse
	start := 0               // of the uses at the current place
	taken := map[bool]bool{} // by whether it is dynamic: a function takes a prefix there
	for _, use := range uses {
		if start < len(merged) && merged[start].Site != use.Site {
			start = len(merged)
			clear(taken)
		}
		dynamic := use.Dynamic != ""
		i := slices.IndexFunc(merged[start:], func(known record.PrefixUse) bool {
			return known.Dynamic == use.Dynamic && (known.Prefix == use.Prefix || use.joined && taken[dynamic])
		})
		if i < 0 {
			merged, taken[dynamic] = append(merged, use.PrefixUse), taken[dynamic] || !use.joined
			continue
		}
		known := &merged[start+i]
		known.Minting, known.TypeID = known.Minting || use.Minting, cmp.Or(known.TypeID, use.TypeID)
	}
	return merged
}

// Claims returns what importers need to see a collision with some of this package's uses.
func (m *Model) Claims(uses []record.PrefixUse) []record.Claim {
	var claims []record.Claim
	for _, use := range uses {
		if m.Scope.Checks(use.File) && use.Entity != "" && len(m.Policy.Registry.Declared(use.Prefix)) == 0 {
			claims = append(claims, use.ClaimBy(m.Scope.Path))
		}
	}
	return claims
}
