package adopt

import (
	"bytes"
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
	helpers := s.testHelpers()
	folderOf := func(dir string) string {
		return outermost(dir+"/", func(parts []string) bool {
			return names.IsSideFolder(parts[len(parts)-1]) || isDocumentation(parts) || helpers[path.Join(parts...)]
		})
	}
	faulty := map[string]bool{}
	for _, f := range s.result.Findings {
		if dir := path.Dir(f.File); folderOf(dir) != "" {
			faulty[dir] = true
		}
	}
	// A repository that has nothing else is about examples or tests.
	isProduct := func(pkg *record.Package) bool { return pkg.Path != "" && folderOf(pkg.Dir) == "" }
	if len(faulty) == 0 || !slices.ContainsFunc(s.result.Packages, isProduct) {
		return nil
	}
	deployed, packages := s.withImports(isProduct), layoutOf(s.root, s.result.Packages).packages
	for dir := range faulty {
		switch {
		case !slices.ContainsFunc(deployed, func(other string) bool { return source.Within(other, folderOf(dir)) }):
			s.draft.setAside(globQuoter.Replace(folderOf(dir)))
		case !slices.Contains(deployed, dir) && slices.Contains(packages, dir):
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
		text := s.textOf(queue[0])
		imported := lists.Filter(rest, func(pkg *record.Package) bool { return imports(text, pkg) })
		queue, rest = append(queue, imported...), lists.Without(rest, imported)
	}
	return dirs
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
