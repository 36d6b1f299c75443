package model

import (
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// noteChecks tells the flow analysis of the values that are validated.
func (m *Package) noteChecks() {
	for _, c := range m.Calls {
		if c.Callee != nil && c.Callee.validates {
			for _, arg := range c.Args {
				m.NoteCheck(arg)
			}
		}
	}
}

// isValidator reports whether passing a string to c counts as checking it: uuid.Parse(s), format.MatchString(s),
// sanitize(s), and any func(string) bool or func(string) error that does not merely measure it.
func (c *Callee) isValidator() bool {
	results := c.Sig.Results()
	if results.Len() == 0 || c.Sig.Params().Len() == 0 || c.Logs || c.Words.Says(names.Measures) {
		return false
	}
	if cut, ok := RoleOf[catalog.Cut](c); ok {
		return cut.Op == catalog.Unpack || cut.Op == catalog.Probe || cut.Needle == catalog.None && c.Sig.Recv() != nil
	}
	if HasRole[catalog.Parse](c) || c.Words.Says(names.Checks) {
		return true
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
