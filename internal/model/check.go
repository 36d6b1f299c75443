package model

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// Validates reports whether a call checks the form of its arguments.
func (c *Call) Validates() bool { return c.Callee != nil && c.Callee.validates }

// noteChecks tells the flow analysis of the values that are validated.
func (m *Package) noteChecks() {
	for _, c := range m.Calls {
		if !c.Validates() {
			continue
		}
		for _, arg := range c.Args {
			if tv := m.Info.Types[arg]; tv.Value == nil && tv.Type != nil {
				m.NoteCheck(c.Call, arg, m.failure(c))
			}
		}
	}
}

// failure returns the last result of a validator that is given a malformed value, if its type or name says so:
// an error for uuid.Parse(s), false for isValid(s), and true for isMalformed(s).
func (m *Package) failure(c *Call) flow.Truth {
	results, words := c.Callee.Sig.Results(), c.Callee.Words
	switch last := results.At(results.Len() - 1).Type(); {
	case syntax.IsError(last):
		return flow.True
	case !syntax.IsBool(last):
		return flow.Either
	case syntax.IsType(m.Info.TypeOf(c.Recv), "regexp", "Regexp"):
		if m.isAnchored(c.Recv) {
			return flow.False
		}
	case words.Says(names.Faults):
		return flow.True
	case words.Says(names.Checks) && !words.Says(names.Inspects), words.Has("is") && words.IsID():
		return flow.False
	}
	return flow.Either
}

// isAnchored reports whether a regular expression describes a whole text, as `^[\w-]+$` does. `[^\w-]` looks for a fault.
func (m *Package) isAnchored(pattern ast.Expr) bool {
	return slices.ContainsFunc(m.Origins(pattern, 2), func(e ast.Expr) bool {
		compile := m.CallAt(e)
		if compile == nil || len(compile.Args) != 1 {
			return false
		}
		text, _ := m.ConstantString(compile.Args[0])
		return strings.HasSuffix(text, "$") || strings.HasSuffix(text, `\z`)
	})
}

// NeedsCheck reports whether a value may hold a request ID, or other text from a client, that is unchecked.
func (m *Package) NeedsCheck(v value.Value) bool {
	return slices.ContainsFunc(v, func(s value.Shape) bool {
		return slices.ContainsFunc(s, func(p value.Part) bool {
			return (p.Kind == RequestID || p.Kind == URLValue || p.Kind == HeaderValue || p.Kind == value.Input) && !p.Has(value.Checked)
		})
	})
}

// Validated returns a value as it is once it has passed a check.
func (m *Package) Validated(v value.Value) value.Value {
	return v.Mark(value.Checked, RequestID, URLValue, HeaderValue, value.Input)
}

// isValidator reports whether passing a string to c counts as checking it: uuid.Parse(s), format.MatchString(s),
// and any func(string) bool or func(string) error that does not merely measure it.
func (c *Callee) isValidator() bool {
	results := c.Sig.Results()
	if results.Len() == 0 || c.Sig.Params().Len() == 0 || c.Logs || c.Words.Says(names.Measures) {
		return false
	}
	if cut, ok := RoleOf[catalog.Cut](c); ok {
		return cut.Op == catalog.Unpack || cut.Op == catalog.Probe || cut.Needle == catalog.None && c.Sig.Recv() != nil
	}
	if HasRole[catalog.Parse](c) || c.Words.Says(names.Checks) {
		// sanitize(s) makes a good value, and leaves s as it was.
		return results.Len() > 1 || !syntax.IsText(results.At(0).Type()) || c.Words.Has("must")
	}
	return results.Len() == 1 && (syntax.IsBool(results.At(0).Type()) || c.Sig.Params().Len() == 1 && syntax.IsError(results.At(0).Type()))
}

// GivesVerdict reports whether c is named for saying that a whole value is well formed, and returns only that.
func (c *Callee) GivesVerdict() bool {
	results := c.Sig.Results()
	verdict := results.Len() == 1 && (syntax.IsBool(results.At(0).Type()) || syntax.IsError(results.At(0).Type()))
	// checkRequestID says so; checkIsEU and matchesRegion ask about a part.
	vague := c.Words.Says(names.Inspects) && !c.Words.IsID() && !c.Words.Has("format", "valid")
	return verdict && c.Words.Says(names.Checks) && !vague
}
