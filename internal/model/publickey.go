package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// IsLinkKey reports whether a field is the own ID of a record that is a link, and so is made to be handed out.
// The record is named as a share, expires or knows its URL, and has a text for its ID and no other key:
//
//	type Share struct { ID string; ExpiresAt time.Time }
func (m *Package) IsLinkKey(field *types.Var, holder types.Type) bool {
	obj := syntax.NamedType(holder)
	if obj == nil || syntax.StructOf(holder) == nil || !m.IsString(field.Type()) || len(m.Words(field.Name())) > 1 || !isShare(m.Words(obj.Name())) {
		return false
	}
	isLink := false
	for other := range syntax.StructOf(holder).Fields() {
		name := m.Words(other.Name())
		if name.Has("token", "slug", "code", "key", "secret", "uuid", "uid") || name.IsPublicKey() {
			return false
		}
		isLink = isLink || name.IsLink() || name.Has("expires", "expiry", "expiration")
	}
	return isLink
}

func isShare(name names.Name) bool {
	return slices.Contains([]string{"share", "sharelink", "sharedlink", "publiclink", "publicshare", "shortlink"}, strings.Join(name, ""))
}

// A keyRead is where a value is read by its name, if the value's use shows that it is no record ID.
type keyRead struct {
	at   token.Pos
	name string // as [names.Key] gives it
}

// PublicKeysIn returns the names of the values that are public keys to the handlers which an expression holds or mentions.
// A handler shows that by what it does with a value, whatever the value is called:
//
//	claims, err := parseToken(r.PathValue("id"))
//	share, err := shares.Load(ctx, r.PathValue("id"))
//	post, err := posts.GetBySlug(ctx, r.PathValue("id"))
func (m *Package) PublicKeysIn(e ast.Expr) (keys []string) {
	for node := range ast.Preorder(e) {
		switch node := node.(type) {
		case *ast.FuncLit:
			keys = append(keys, m.keysReadIn(node)...)
		case *ast.Ident:
			fn, _ := m.Info.Uses[node].(*types.Func)
			if fn == nil {
				continue
			}
			if c := m.CalleeOf(fn); c.Body != nil {
				keys = append(keys, m.keysReadIn(c.Body.Syntax)...)
			} else if c.Summary != nil {
				keys = append(keys, c.Summary.PublicKeys...)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

func (m *Package) keysReadIn(body ast.Node) (keys []string) {
	if m.keyReads == nil {
		m.keyReads = m.findKeyReads()
	}
	for _, read := range m.keyReads {
		if syntax.Contains(body, read.at) {
			keys = append(keys, read.name)
		}
	}
	return keys
}

func (m *Package) findKeyReads() []keyRead {
	reads := []keyRead{}
	for _, c := range m.Calls {
		if c.Callee == nil || len(c.Callee.Words) == 0 {
			continue
		}
		for i := range c.Callee.Sig.Params().Len() {
			arg, param := c.Arg(catalog.Operand(i)), c.Callee.Sig.Params().At(i)
			if arg == nil || !m.takesPublicKey(c, param) {
				continue
			}
			for _, origin := range m.Origins(arg, 2) {
				if name, ok := m.nameRead(origin); ok && !(m.Words(param.Name()).IsHandle() && m.isAlsoID(name, c)) {
					reads = append(reads, keyRead{origin.Pos(), names.Key(name)})
				}
			}
		}
	}
	return reads
}

// nameRead returns the name under which an expression reads a value: id, for chi.URLParam(r, "id") or vars["id"].
func (m *Package) nameRead(e ast.Expr) (string, bool) {
	if index, ok := e.(*ast.IndexExpr); ok {
		return m.ConstantString(index.Index)
	}
	if c := m.CallAt(e); c != nil && len(c.Args) > 0 {
		return m.ConstantString(c.Args[len(c.Args)-1])
	}
	return "", false
}

// takesPublicKey reports whether a call opens a parameter as a signed token, or fetches by it a slug's record or a link.
func (m *Package) takesPublicKey(c *Call, param *types.Var) bool {
	switch does := c.Callee.Words; does[0] {
	case "parse", "decode", "verify", "validate":
		name := m.Words(param.Name())
		return name.Has("token", "jwt") && !name.Has("id")
	case "get", "load", "find", "fetch":
		if m.Words(param.Name()).IsHandle() {
			return true
		}
		byAnother := does.Has("by", "for", "of") && !slices.Equal(does[len(does)-2:], names.Name{"by", "id"})
		if byAnother || c.Callee.Sig.Results().Len() == 0 || !slices.Contains([]string{"id", "shareID", "shareId", "linkID", "linkId"}, param.Name()) {
			return false
		}
		member, _, _ := types.LookupFieldOrMethod(c.ResultType(0), true, nil, "ID")
		field, ok := member.(*types.Var)
		return ok && m.IsLinkKey(field, c.ResultType(0))
	}
	return false
}

// isAlsoID reports whether the value with a name may be an ID as well as the slug that a lookup takes it for:
// its function parses it, or gives it to a parameter that is named as an ID.
//
//	if n, err := strconv.Atoi(key); err == nil { return posts.Get(n) }
//	return posts.GetBySlug(key)
func (m *Package) isAlsoID(name string, lookup *Call) bool {
	reads := func(e ast.Expr) bool {
		other, ok := m.nameRead(e)
		return ok && other == name
	}
	return lookup.Caller == nil || slices.ContainsFunc(m.CallsIn(lookup.Caller, lookup.Caller.Syntax.Pos()), func(c *Call) bool {
		if c.Callee == nil || c.Expr.Pos() >= lookup.Caller.Syntax.End() {
			return false
		}
		for i := range c.Callee.Sig.Params().Len() {
			takesID := c.Callee.Words.Has("atoi", "parse") || m.Words(c.Callee.Sig.Params().At(i).Name()).IsRecordID()
			if arg := c.Arg(catalog.Operand(i)); arg != nil && takesID && slices.ContainsFunc(m.Origins(arg, 2), reads) {
				return true
			}
		}
		return false
	})
}
