package share

import (
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// Packages that never import each other are type-checked apart, so an interface meets its implementations by names.

// signatureOf sums a method's name and types, as far as the names of the types go.
func signatureOf(fn *types.Func) model.Signature {
	params, results := fn.Signature().Params(), fn.Signature().Results()
	signature := model.Signature{Name: model.Key(fn.Id(), strconv.Itoa(params.Len()), strconv.Itoa(results.Len()))}
	for _, tuple := range []*types.Tuple{params, results} {
		for v := range tuple.Variables() {
			if name := nameOf(v.Type()); strings.HasSuffix(name, typeParameter) {
				signature.Types += model.AnyType
			} else {
				signature.Types += model.Key(name)[:model.TypeBytes]
			}
		}
	}
	return signature
}

const typeParameter = "$"

func nameOf(typ types.Type) string {
	switch typ := types.Unalias(typ).(type) {
	case *types.Basic:
		return types.Typ[typ.Kind()].Name()
	case *types.Named:
		if pkg := typ.Obj().Pkg(); pkg != nil {
			return pkg.Path() + "." + typ.Obj().Name()
		}
		return typ.Obj().Name()
	case *types.TypeParam:
		return typeParameter
	case *types.Pointer:
		return "*" + nameOf(typ.Elem())
	case *types.Slice:
		return "[]" + nameOf(typ.Elem())
	}
	return "?"
}

func keyOfType(obj *types.TypeName) string { return model.Key(obj.Pkg().Path(), obj.Name()) }

// interfaceOf returns the description of an interface type, or nil if it is a dependency's.
func (m *Model) interfaceOf(typ types.Type) *model.Interface {
	iface, ok := typ.Underlying().(*types.Interface)
	if obj := syntax.NamedType(typ); !ok || obj != nil && !m.Owns(obj.Pkg()) {
		return nil
	}
	if m.interfaces[iface] == nil {
		described := &model.Interface{}
		for fn := range iface.Methods() {
			signature := signatureOf(fn)
			described.Signatures = append(described.Signatures, signature)
			described.Key = model.Key(described.Key, signature.Name, signature.Types)
		}
		m.interfaces[iface], m.met = described, append(m.met, described)
	}
	return m.interfaces[iface]
}

// methodOf returns the key of the method of one of the repository's interfaces that a call calls, or "".
func (m *Model) methodOf(c *model.Call) string {
	if c.Callee == nil || c.Func == nil || c.Recv == nil || !c.Callee.IsAbstract() || !m.Owns(c.Func.Pkg()) {
		return ""
	}
	fn, ok := m.Referent(c.Fun).(*types.Func) // as instantiated
	if !ok {
		return ""
	}
	typ := m.Info.TypeOf(c.Recv)
	if !types.IsInterface(typ) { // a struct embeds the interface
		typ = fn.Signature().Recv().Type()
	}
	iface := m.interfaceOf(typ)
	if iface == nil {
		return ""
	}
	signature := signatureOf(fn)
	called := model.CalledMethod{
		Method: model.Method{Signature: signature, Key: model.Key(iface.Key, signature.Name)},
		Params: c.Callee.Sig.Params().Len(), Results: c.Callee.Sig.Results().Len(),
	}
	if !slices.Contains(iface.Called, called) {
		iface.Called = append(iface.Called, called)
	}
	return called.Key
}

// ResultPlace names the place that a result of a call through an interface is, or returns "".
func (m *Model) ResultPlace(c *model.Call, i int) string {
	if c.Recv == nil || !c.Callee.IsAbstract() || !m.Shares(c.ResultType(i)) {
		return ""
	}
	if key := m.methodOf(c); key != "" {
		return model.ResultPlace(key, i)
	}
	return ""
}

// Result returns the value of a result of a call, of which only a guess is known. Through an interface, it is the implementations'.
func (m *Model) Result(c *model.Call, i int, guess value.Value) value.Value {
	place := m.ResultPlace(c, i)
	if place == "" {
		return guess
	}
	input := model.Shared(place)
	input.Node = c.Expr
	return value.Union(guess.Filter(func(s value.Shape) bool { return !s.Is(value.Unknown) }), value.Of(input))
}

// noteConversions records which types each small interface is seen to hold.
func (m *Model) noteConversions() {
	for _, conversion := range m.Conversions {
		if conversion.To.Underlying().(*types.Interface).NumMethods() > smallInterface {
			continue
		}
		iface, obj := m.interfaceOf(conversion.To), syntax.NamedType(conversion.From)
		switch {
		case iface == nil:
		case types.IsInterface(conversion.From):
			iface.Open = iface.Open || !types.Identical(conversion.To.Underlying(), conversion.From.Underlying())
		case obj != nil && obj.Pkg() != nil && !m.isMock(obj) && !slices.Contains(iface.Holds, keyOfType(obj)):
			iface.Holds = append(iface.Holds, keyOfType(obj))
		}
	}
}

// smallInterface is the most methods that an interface has which a type may implement by chance, as many do Name() string.
const smallInterface = 2

// implementers returns the package's types that have methods, without mocks.
func (m *Model) implementers() (list []model.Implementer) {
	for _, name := range m.Pass.Pkg.Scope().Names() {
		obj, ok := m.Pass.Pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || obj.IsAlias() || types.IsInterface(obj.Type()) {
			continue
		}
		if file := m.Scope.FileAt(obj.Pos()); file == nil || !file.Followed() || m.isMock(obj) {
			continue
		}
		implementer := model.Implementer{Key: keyOfType(obj)}
		for selection := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
			if fn := selection.Obj().(*types.Func); fn.Pkg() != nil {
				implementer.Methods = append(implementer.Methods, model.Method{Signature: signatureOf(fn), Key: m.KeyOf(fn.Origin())})
			}
		}
		if implementer.Methods != nil {
			list = append(list, implementer)
		}
	}
	return list
}

var mockWord = lazy.Regexp(`^(.*mocks?|mock.*|.*fakes?|stubs?|spy|dummy|test|tests|testing|test(util|helper|kit|support)s?|fixtures?)$`)

// isMock reports whether a type's name, its package's or its file's says that it stands in for another in tests.
func (m *Model) isMock(obj *types.TypeName) bool {
	words := m.Words(obj.Name())
	if file := m.Scope.FileAt(obj.Pos()); obj.Pkg() == m.Pass.Pkg && file != nil {
		words = slices.Concat(words, m.Words(strings.TrimSuffix(path.Base(file.Path), ".go")))
	}
	return slices.ContainsFunc(words, mockWord().MatchString) || m.holdsMocks(obj.Pkg())
}

func (m *Model) holdsMocks(pkg *types.Package) bool {
	words := slices.Concat(m.Words(pkg.Name()), m.Words(path.Base(pkg.Path())))
	return slices.ContainsFunc(words, mockWord().MatchString) || strings.HasSuffix(pkg.Name(), "test") && pkg.Name() != "latest"
}
