package check

import (
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// noteOpaque gathers the types, of a package and its imports, that are defined from C's.
func (t *task) noteOpaque() {
	for _, imported := range t.imports {
		t.opaque = append(t.opaque, imported.opaque...)
	}
	if t.Cgo {
		for _, name := range t.types.Scope().Names() {
			obj, ok := t.types.Scope().Lookup(name).(*types.TypeName)
			if ok && !obj.IsAlias() && obj.Type().Underlying() == types.Typ[types.Invalid] {
				t.opaque = append(t.opaque, t.Name+"."+name)
			}
		}
	}
	slices.Sort(t.opaque)
	t.opaque = slices.Compact(t.opaque)
}

// withoutFollowOns drops the errors that only continue another, or that come of a type which is unknown:
// for an error that is reported elsewhere, or because it is defined from one of C's and cgo is never run.
// Only the wording tells these apart, as it does within the type checker.
func (t *task) withoutFollowOns(errs []types.Error) []types.Error {
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' }
	isOpaque := func(word string) bool {
		return slices.Contains(t.opaque, t.Name+"."+word) || slices.Contains(t.opaque, word)
	}
	return slices.DeleteFunc(errs, func(err types.Error) bool {
		return strings.HasPrefix(err.Msg, "\t") || strings.Index(err.Msg, "invalid type") > 0 ||
			slices.ContainsFunc(strings.FieldsFunc(err.Msg, between), isOpaque)
	})
}
