package adopt

import (
	"bytes"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/lists"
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

// setCodeAside leaves out each folder of examples, mocks or helpers for tests that has findings, but for the packages that other code imports.
// It also drops their records, so that what they mint says nothing of the standard.
func (s *drafter) setCodeAside() error {
	code, faulty := layoutOf(s.root, s.result.Packages), map[string]bool{}
	for _, f := range s.result.Findings {
		faulty[path.Dir(f.File)] = true
	}
	helpers := s.testHelpers(faulty, code.commands)
	folderOf := func(dir string) string {
		return outermost(dir+"/", func(parts []string) bool {
			return names.IsSideFolder(parts[len(parts)-1]) || isDocumentation(parts) || helpers[path.Join(parts...)]
		})
	}
	maps.DeleteFunc(faulty, func(dir string, _ bool) bool { return folderOf(dir) == "" })
	// A repository that has nothing else is about examples or tests.
	isProduct := func(pkg *record.Package) bool { return pkg.Path != "" && folderOf(pkg.Dir) == "" }
	if len(faulty) == 0 || !slices.ContainsFunc(s.result.Packages, isProduct) {
		return nil
	}
	deployed := s.withImports(isProduct)
	for dir := range faulty {
		switch {
		case !slices.ContainsFunc(deployed, func(other string) bool { return source.Within(other, folderOf(dir)) }):
			s.draft.setAside(globQuoter.Replace(folderOf(dir)))
		case !slices.Contains(deployed, dir) && slices.Contains(code.packages, dir):
			s.draft.setAside(globQuoter.Replace(dir) + "/*.go")
		}
	}
	kept := *s.result
	kept.Packages = slices.DeleteFunc(slices.Clone(kept.Packages), func(pkg *record.Package) bool {
		return slices.ContainsFunc(s.draft.aside, func(glob string) bool {
			return source.Within(globQuoter.Replace(pkg.Dir), glob) || globQuoter.Replace(pkg.Dir)+"/*.go" == glob
		})
	})
	s.result = &kept
	return nil
}

// withImports returns the directories of the packages that accept takes, and of all that those import.
func (s *drafter) withImports(accept func(*record.Package) bool) (dirs []string) {
	queue, rest := lists.Filter(s.result.Packages, accept), slices.DeleteFunc(slices.Clone(s.result.Packages), accept)
	for ; len(queue) > 0; queue = queue[1:] {
		dirs = append(dirs, queue[0].Dir)
		imported := s.importedBy(queue[0], rest)
		queue, rest = append(queue, imported...), lists.Without(rest, imported)
	}
	return dirs
}

// importedBy returns those of the candidates that a package imports.
func (s *drafter) importedBy(pkg *record.Package, candidates []*record.Package) []*record.Package {
	if len(candidates) == 0 {
		return nil
	}
	text := s.textOf(pkg)
	return lists.Filter(candidates, func(candidate *record.Package) bool { return imports(text, candidate) })
}

var takesTesting = lazy.Regexp(`(?m)^func .*[(,] ?\w+ \*?testing\.(T|TB|B)[,)]`)

// testHelpers returns the directories that hold helpers for tests under some other name: their package has findings and a function
// that takes a testing.T, and nothing imports it. Only a repository of programs shows that, since a library's packages are imported elsewhere.
func (s *drafter) testHelpers(faulty map[string]bool, commands []string) map[string]bool {
	if len(commands) == 0 {
		return nil
	}
	candidates := lists.Filter(s.result.Packages, func(pkg *record.Package) bool {
		if !faulty[pkg.Dir] || slices.ContainsFunc(commands, func(dir string) bool { return source.Within(dir, pkg.Dir) }) {
			return false
		}
		text := s.textOf(pkg)
		return bytes.Contains(text, []byte(`"testing"`)) && takesTesting().Match(text)
	})
	for _, pkg := range s.result.Packages {
		candidates = lists.Without(candidates, s.importedBy(pkg, candidates))
	}
	helpers := map[string]bool{}
	for _, pkg := range candidates {
		helpers[pkg.Dir] = true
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
