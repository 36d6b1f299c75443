package request

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// InError is the Variant of a record ID that is sent as part of an error's text.
const InError = "error"

// An ErrorText says what a function puts into the text of the errors that it returns. Most functions return one, and only
// publicid/payload asks what they say. So the flow analysis does not follow errors, and this file does, if that rule is on.
type ErrorText struct {
	IDs    []string // the names of record IDs
	Params []int    // the parameters whose arguments are in it
}

func (*ErrorText) AFact() {}

func (f *ErrorText) String() string {
	return fmt.Sprintf("error(%d IDs, %d parameters)", len(f.IDs), len(f.Params))
}

func followsErrors(pol *policy.Policy) bool {
	return slices.ContainsFunc(pol.Services, func(s *policy.Service) bool { return s.Levels["publicid/payload"] != policy.Off })
}

// ExportErrors tells importers what the errors of the package's functions say.
func (m *Model) ExportErrors() {
	for i := 0; m.returned != nil && i < len(m.Functions); i++ {
		if fn := m.Functions[i]; fn.Obj != nil && fn.Obj.Exported() {
			if text := m.errorsOf(fn); len(text.IDs)+len(text.Params) > 0 {
				m.Pass.ExportObjectFact(fn.Obj, text)
			}
		}
	}
}

// NoteErrors indexes the errors that functions return, and the texts of Error methods.
func (m *Model) NoteErrors() {
	if m.AlsoIndexed == nil {
		return
	}
	m.returned, m.errors = map[*flow.Function][]ast.Expr{}, map[*flow.Function]*ErrorText{}
	for _, a := range m.Assignments {
		if a.Form != flow.ResultForm || a.Expr == nil {
			continue
		}
		if isError(a.Function.Sig.Results().At(a.Position).Type()) || a.Function.Obj != nil && a.Function.Obj.Name() == "Error" {
			m.returned[a.Function] = append(m.returned[a.Function], a.Expr)
		}
	}
}

var errorType = types.Universe.Lookup("error").Type()

func isError(typ types.Type) bool {
	return typ != nil && types.Implements(typ, errorType.Underlying().(*types.Interface))
}

func (m *Model) errorsOf(fn *flow.Function) *ErrorText {
	if m.errors[fn] != nil {
		return m.errors[fn]
	}
	m.errors[fn] = &ErrorText{} // for a function that calls itself
	text, said := &ErrorText{}, m.newSaying()
	for _, e := range m.returned[fn] {
		if _, several := m.Info.TypeOf(e).(*types.Tuple); several {
			said.addCall(m.CallAt(e)) // return save(b)
		} else {
			said.add(e)
		}
	}
	for _, part := range said.parts {
		if part.Kind == model.RecordID {
			text.IDs = append(text.IDs, part.Text)
		} else if fn.Takes(part) && part.Param >= 0 {
			text.Params = append(text.Params, int(part.Param))
		}
	}
	text.IDs, text.Params = slices.Compact(slices.Sorted(slices.Values(text.IDs))), slices.Compact(slices.Sorted(slices.Values(text.Params)))
	m.errors[fn] = text
	return text
}

// inErrors returns the record IDs in an error, or in the errors that a text is made of, and the parameters that those errors may be:
//
//	"cannot save: " + err.Error()
func (m *Model) inErrors(e ast.Expr) value.Value {
	if m.returned == nil {
		return nil
	}
	var set value.Set
	said := m.newSaying()
	said.addErrorsIn(e)
	for _, part := range said.parts {
		if part.Kind == model.RecordID {
			part = value.Part{Kind: model.RecordID, Variant: InError, Text: part.Text, Node: e}
		}
		set.Add(value.Shape{part})
	}
	return set.Value()
}

// A saying collects the record IDs and the inputs that texts and errors hold.
type saying struct {
	*Model
	parts  []value.Part
	seen   map[ast.Expr]bool
	called map[*model.Call]bool
}

func (m *Model) newSaying() *saying {
	return &saying{Model: m, seen: map[ast.Expr]bool{}, called: map[*model.Call]bool{}}
}

// add adds what a text or an error says.
func (s *saying) add(e ast.Expr) {
	if typ := s.Info.TypeOf(e); typ != nil && s.isPlain(typ) {
		for _, part := range slices.Concat(s.Eval(e)...) {
			if isStoredID(part) || isArgument(part) {
				s.parts = append(s.parts, part)
			}
		}
	}
	s.addErrorsIn(e)
}

func (s *saying) addErrorsIn(e ast.Expr) {
	origins := []ast.Expr{ast.Unparen(e)}
	if !isError(s.Info.TypeOf(e)) {
		origins = s.Origins(e, 3)
	}
	for _, origin := range origins {
		if s.seen[origin] {
			continue
		}
		s.seen[origin] = true
		typ, c := s.Info.TypeOf(origin), s.CallAt(origin)
		if sum, ok := origin.(*ast.BinaryExpr); ok {
			s.addErrorsIn(sum.X)
			s.addErrorsIn(sum.Y)
		} else if isError(typ) {
			s.addError(origin, typ)
		} else if c != nil && c.Func != nil && c.Func.Name() == "Error" && len(c.Args) == 0 && c.Recv != nil {
			s.addErrorsIn(c.Recv)
		} else if c != nil && c.Func != nil && c.Func.Pkg() != nil && c.Func.Pkg().Path() == "fmt" {
			for _, arg := range c.Args {
				s.addErrorsIn(arg)
			}
		}
	}
}

// addError adds what an error says that is a variable, a call's result, or a value of one of the repository's types.
func (s *saying) addError(e ast.Expr, typ types.Type) {
	if input, ok := s.InputOf(s.VariableOf(e)); ok && input.IsInput() {
		s.parts = append(s.parts, input)
	}
	for _, assigned := range s.Reaching(s.VariableOf(e), e.Pos()) {
		if stmt, ok := assigned.Cur.Node().(*ast.AssignStmt); ok && len(stmt.Rhs) < len(stmt.Lhs) {
			s.addCall(s.CallAt(stmt.Rhs[0])) // n, err := save(b)
		} else if assigned.Expr != nil {
			s.addErrorsIn(assigned.Expr)
		}
	}
	member, _, _ := types.LookupFieldOrMethod(typ, true, nil, "Error")
	if method, ok := member.(*types.Func); ok && s.Owns(method.Pkg()) {
		// What the package stores in the type's other fields may be meant for other errors of that type.
		callee := s.CalleeOf(method)
		s.addIDs(slices.DeleteFunc(slices.Clone(s.textOf(callee).IDs), func(id string) bool { return !strings.HasPrefix(id, callee.Owner()+".") }))
	}
	s.addCall(s.CallAt(e))
}

// addCall adds what the error says that a call, which may be nil, gives.
func (s *saying) addCall(c *model.Call) {
	if c == nil || c.Callee == nil || s.called[c] {
		return
	}
	s.called[c] = true
	text := s.textOf(c.Callee)
	s.addIDs(text.IDs)
	for i, arg := range c.Args {
		if slices.Contains(text.Params, min(i, c.Callee.Sig.Params().Len()-1)) || s.makesError(c.Callee) {
			s.add(arg)
		}
	}
}

func (s *saying) addIDs(names []string) {
	for _, name := range names {
		s.parts = append(s.parts, value.Part{Kind: model.RecordID, Text: name})
	}
}

func (m *Model) textOf(c *model.Callee) *ErrorText {
	if c.Body != nil {
		return m.errorsOf(c.Body)
	}
	text := &ErrorText{}
	if c.Func != nil && m.Owns(c.Func.Pkg()) {
		m.Pass.ImportObjectFact(c.Func, text)
	}
	return text
}

// makesError reports whether a dependency's function makes an error of its arguments: fmt.Errorf, errors.Wrap.
func (m *Model) makesError(c *model.Callee) bool {
	return c.Func != nil && c.Func.Pkg() != nil && !m.Owns(c.Func.Pkg()) && c.Sig.Recv() == nil &&
		(c.Words.Has("error", "errorf") || strings.Contains(c.Func.Pkg().Name(), "err"))
}

// sentArgument returns what a helper sends of an argument. Of one that it takes as an error, that is the text.
func (m *Model) sentArgument(c *model.Call, i int) value.Value {
	if params := c.Callee.Sig.Params(); i >= 0 && i < params.Len() && c.Operand(i) != nil && syntax.IsError(params.At(i).Type()) {
		return m.inErrors(c.Operand(i))
	}
	return m.payload(c.Operand(i))
}
