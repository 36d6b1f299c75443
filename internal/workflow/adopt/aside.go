package adopt

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/record"
)

// What nobody deploys is set aside in the policy's exclude, where the team sees it and can take it back.

var globQuoter = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`)

var documentation = []string{"doc", "docs", "documentation"}

// isDocumentation reports whether the last of a path's parts is a folder of documents.
// services/docs and internal/docs are code about documents.
func isDocumentation(parts []string) bool {
	last := len(parts) - 1
	return slices.Contains(documentation, parts[last]) && !slices.Contains(parts, "internal") && !slices.Contains(parts, "pkg") &&
		(last == 0 || !slices.Contains(serviceHolders, parts[last-1]))
}

// outermost returns the first directory on the way to a relative file that accept takes, or "".
func outermost(file string, accept func(parts []string) bool) string {
	parts := strings.Split(file, "/")
	for end := 1; end < len(parts); end++ {
		if accept(parts[:end]) {
			return path.Join(parts[:end]...)
		}
	}
	return ""
}

func findSQL(pol *policy.Policy) (files []string) {
	for _, dir := range source.Dirs(pol.Files, pol.Root, nil) {
		for _, entry := range dir.Entries {
			if !entry.IsDir() && strings.EqualFold(path.Ext(entry.Name()), ".sql") {
				files = append(files, source.Relative(pol.Root, filepath.Join(dir.Path, entry.Name())))
			}
		}
	}
	slices.Sort(files)
	return files
}

// setDocumentsAside leaves out the SQL in documentation, whose tables are examples or old designs.
func (s *drafter) setDocumentsAside() error {
	pol, err := s.load(s.draft)
	if err != nil {
		return err
	}
	for _, file := range s.sqlFiles {
		if dir := outermost(file, isDocumentation); dir != "" && !pol.Excludes(file) && pol.ServiceAt(file).SQL.Files == nil {
			s.draft.setAside(globQuoter.Replace(dir) + "/**/*.sql")
		}
	}
	return nil
}

// setCodeAside leaves out each folder of examples, mocks or helpers for tests that has findings, unless other code imports it.
// It also drops their records, so that what they mint says nothing of the standard.
func (s *drafter) setCodeAside() error {
	helpers := s.testHelpers()
	folderOf := func(file string) string {
		return outermost(file, func(parts []string) bool {
			return names.IsSideFolder(parts[len(parts)-1]) || isDocumentation(parts) || helpers[path.Join(parts...)]
		})
	}
	sides := map[string]bool{}
	for _, f := range s.result.Findings {
		sides[folderOf(f.File)] = true
	}
	delete(sides, "")
	isSide := func(pkg *record.Package) bool { return sides[folderOf(pkg.Dir+"/")] }
	candidates := slices.DeleteFunc(slices.Clone(s.result.Packages), func(pkg *record.Package) bool { return !isSide(pkg) })
	for _, pkg := range s.result.Packages {
		if len(candidates) == 0 || folderOf(pkg.Dir+"/") != "" {
			continue
		}
		text := s.textOf(pkg)
		for _, candidate := range candidates {
			if imports(text, candidate) {
				delete(sides, folderOf(candidate.Dir+"/"))
			}
		}
	}
	// A repository that has nothing else is about examples or tests.
	if !slices.ContainsFunc(s.result.Packages, func(pkg *record.Package) bool { return pkg.Path != "" && !isSide(pkg) }) {
		return nil
	}
	for dir := range sides {
		s.draft.setAside(globQuoter.Replace(dir))
	}
	kept := *s.result
	kept.Packages = slices.DeleteFunc(slices.Clone(kept.Packages), isSide)
	s.result = &kept
	return nil
}

var takesTesting = lazy.Regexp(`(?m)^func .*[(,] ?\w+ \*?testing\.(T|TB|B)[,)]`)

// testHelpers returns the directories that hold helpers for tests under some other name: their package has findings and a function
// that takes a testing.T, and nothing imports it. Only a repository of programs shows that, since a library's packages are imported elsewhere.
func (s *drafter) testHelpers() map[string]bool {
	faulty, helpers := map[string]bool{}, map[string]bool{}
	for _, f := range s.result.Findings {
		faulty[path.Dir(f.File)] = true
	}
	commands := layoutOf(s.root, s.result.Packages).commands
	for _, pkg := range s.result.Packages {
		holdsCommand := slices.ContainsFunc(commands, func(dir string) bool { return source.Within(dir, pkg.Dir) })
		if !faulty[pkg.Dir] || len(commands) == 0 || holdsCommand {
			continue
		}
		if text := s.textOf(pkg); bytes.Contains(text, []byte(`"testing"`)) && takesTesting().Match(text) {
			helpers[pkg.Dir] = !slices.ContainsFunc(s.result.Packages, func(other *record.Package) bool { return imports(s.textOf(other), pkg) })
		}
	}
	return helpers
}

func (d *draft) setAside(glob string) {
	d.aside = slices.DeleteFunc(slices.Clone(d.aside), func(other string) bool { return source.Within(other, glob) })
	d.aside = append(d.aside, glob)
	slices.Sort(d.aside)
}

// textOf returns the checked Go files of a package, joined.
func (s *drafter) textOf(pkg *record.Package) (all []byte) {
	for _, file := range pkg.Files {
		if file.LeftOut == "" && path.Ext(file.Path) == ".go" {
			text, _ := source.ReadFile(s.policy.Files, s.policy.Abs(file.Path)) // the run has read it
			all = append(all, text...)
		}
	}
	return all
}

func imports(text []byte, pkg *record.Package) bool {
	return pkg.Path != "" && bytes.Contains(text, []byte(strconv.Quote(pkg.Path)))
}
