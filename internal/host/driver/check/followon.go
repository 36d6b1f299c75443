package check

import (
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// inheritOpaque gathers the opaque types of a package's imports.
func (t *task) inheritOpaque() {
	for _, imported := range t.imports {
		t.opaque = append(t.opaque, imported.opaque...)
	}
	slices.Sort(t.opaque)
	t.opaque = slices.Compact(t.opaque)
}

// withoutFollowOns drops the errors that only continue another, or that come of a type which is unknown:
// for an error that is reported elsewhere, or because it is defined from one of C's and cgo is never run.
// Only the wording tells these apart, as it does within the type checker.
func (t *task) withoutFollowOns(errs []types.Error) []types.Error {
	var local []string
	t.inheritOpaque()
	if t.Cgo {
		for _, name := range t.types.Scope().Names() {
			obj, ok := t.types.Scope().Lookup(name).(*types.TypeName)
			if ok && !obj.IsAlias() && obj.Type().Underlying() == types.Typ[types.Invalid] {
				local, t.opaque = append(local, name), append(t.opaque, t.Name+"."+name)
			}
		}
	}
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' }
	isOpaque := func(word string) bool { return slices.Contains(local, word) || slices.Contains(t.opaque, word) }
	return slices.DeleteFunc(errs, func(err types.Error) bool {
		return strings.HasPrefix(err.Msg, "\t") || strings.Index(err.Msg, "invalid type") > 0 ||
			slices.ContainsFunc(strings.FieldsFunc(err.Msg, between), isOpaque)
	})
}
