package rule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/judge"
)

// keepSafeFixes leaves judged findings only the fixes that a host can make, in any selection, without a look at the result.
func (p *Pass) keepSafeFixes(findings []finding.Finding) {
	type fileName struct{ file, name string }
	safe, importable, paths := make([]bool, len(findings)), map[finding.Import]bool{{}: true}, map[fileName]string{}
	for i, f := range findings {
		if f.Fix == nil || !p.shows(f) || p.needsProgram(f.Fix) {
			continue
		}
		added, name := f.Fix.Adds, fileName{f.File, f.Fix.Adds.Name}
		if _, known := importable[added]; !known {
			importable[added] = generators.MayImport(p.Policy, p.Scope.Package, added.Name, added.Path)
		}
		if paths[name] == "" {
			paths[name] = added.Path
		}
		safe[i] = importable[added] && paths[name] == added.Path
	}
	judge.SettleCleanups(findings, func(i int) bool { return safe[i] })
	byFile := map[string][]*finding.Fix{}
	for i, f := range findings {
		if safe[i] {
			byFile[f.File] = append(byFile[f.File], f.Fix)
		} else {
			findings[i].Fix = nil
		}
	}
	for _, fixes := range byFile {
		untangle(fixes)
	}
}

// needsProgram reports whether a fix is for the command and the language server alone. Only the whole program shows whether
// a generator may be nil, a host tells nobody of a step to take afterwards, and another analyzer's fix may call a generator whose import this one frees.
func (p *Pass) needsProgram(f *finding.Fix) bool {
	return f.Generator != "" || f.Then != "" || slices.ContainsFunc(f.Frees, generators.Of(p.Policy).Has)
}

// untangle changes the fixes of one file so that any selection of them leaves the imports right. A host drops the
// findings that its own settings exclude, and an import must go only with the last of its users.
// So the fix of each such import's first user makes all the fixes, and no other removes an import.
func untangle(fixes []*finding.Fix) {
	var all []finding.Edit
	for _, fix := range fixes {
		all = append(all, fix.Edits...)
	}
	slices.SortFunc(all, func(a, b finding.Edit) int {
		return cmp.Or(a.Start-b.Start, a.End-b.End, strings.Compare(a.Text, b.Text))
	})
	all = slices.Compact(all)
	firstUsers := map[finding.Edit]finding.Edit{} // for each removal of an import, an edit that replaces a use of it
	for _, fix := range fixes {
		var own, removals []finding.Edit
		for _, e := range fix.Edits {
			if slices.Contains(fix.Cleanup, e) {
				removals = append(removals, e)
			} else {
				own = append(own, e)
			}
		}
		fix.Edits = own
		for _, removal := range removals {
			if _, known := firstUsers[removal]; !known {
				firstUsers[removal] = own[len(own)-1]
			}
			if firstUsers[removal] == own[len(own)-1] { // two rules may offer one fix
				fix.Edits = all
			}
		}
	}
}
