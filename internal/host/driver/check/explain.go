package check

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/graph"
	"github.com/idlint/idlint/internal/host/driver/outline"
)

// counted returns the faults that lie outside excluded files, in order and with their files' base names.
func (w *wave) counted(t *task, faults []source.Problem) (counted []source.Problem) {
	for _, fault := range faults {
		fault.File = filepath.Base(fault.File)
		if !w.Policy.Excludes(path.Join(t.dir, fault.File)) {
			counted = append(counted, fault)
		}
	}
	slices.SortStableFunc(counted, source.Problem.Compare)
	return counted
}

// explain chooses what to say of a package's faults: each build tag that is missing, and
// of the other faults each reason why an import failed, or else the first.
func (c *checker) explain(u *unit) (problems []source.Problem) {
	var others []source.Problem
	told, supplied := map[string]bool{}, map[*graph.Package]map[string]bool{}
	imports := 0
	for _, fault := range u.entry.Faults {
		fault.File, fault.Message = filepath.Join(u.Dir, fault.File), strings.Join(strings.Fields(fault.Message), " ")
		fault.Tags = c.tagsFor(u, fault.Message, supplied)
		_, reason, _ := strings.Cut(fault.Message, "(")
		switch missing := missingImport().FindStringSubmatch(fault.Message); {
		case fault.Tags != "":
			reason = fault.Tags
			fault.Message += fmt.Sprintf("; it needs the build tag %s, so add that to the policy's build-tags or give --tags", fault.Tags)
		case missing != nil:
			imports++
			if dir := c.notCheckedOut(missing[1]); dir != "" {
				reason = dir
				fault.Message = fmt.Sprintf("%s, which is not checked out; run git sparse-checkout add %s", missing[0], display.ShellWord(dir))
			} else {
				fault.Message += "; make it available, or add this directory to the policy's exclude"
			}
		default:
			others = append(others, fault)
			continue
		}
		if !told[reason] {
			told[reason], problems = true, append(problems, fault)
		}
	}
	if imports > 0 || len(others) == 0 {
		return problems
	}
	first := others[0]
	if len(others) > 1 {
		first.Message += fmt.Sprintf(" (and %d more in this package)", len(others)-1)
	}
	first.Message += "; what has no type cannot be checked, so fix it, or add it to the policy's exclude"
	return append(problems, first)
}

var (
	undefinedName = lazy.Regexp(`^undefined: (?:(\w+)\.)?(\w+)$`)
	missingImport = lazy.Regexp(`^could not import (\S+)`)
)

// tagsFor returns the build tags, joined by commas, under which the name or import that an error misses is there.
// It keeps in declared the names of each variant that it has read.
func (c *checker) tagsFor(u *unit, message string, declared map[*graph.Package]map[string]bool) string {
	name, imported := undefinedName().FindStringSubmatch(message), missingImport().FindStringSubmatch(message)
	for _, p := range append([]*graph.Package{u.Package}, u.Imports...) {
		for _, variant := range p.Variants {
			switch {
			case len(variant.Tags) == 0:
			case imported != nil && imported[1] == p.Path,
				name != nil && (name[1] == "") == (p == u.Package) && c.declarations(variant, declared)[name[2]]:
				return strings.Join(variant.Tags, ",")
			}
		}
	}
	return ""
}

func (c *checker) declarations(p *graph.Package, known map[*graph.Package]map[string]bool) map[string]bool {
	if known[p] == nil {
		known[p] = map[string]bool{}
		for _, file := range p.Files {
			text, _ := source.ReadFile(c.Policy.Files, filepath.Join(p.Dir, file)) // what cannot be read declares nothing
			for _, name := range slices.Concat(outline.Parse(text).Names()...) {
				known[p][name] = true
			}
		}
	}
	return known[p]
}
