package generators

import (
	"go/ast"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// MayImport reports whether a file of a package can gain an import under a name and break no build and no test, even if
// other packages gain imports of generators too. It goes by syntax, and says no where that leaves a doubt.
// What it reads is no part of [Set.Digest].
func MayImport(pol *policy.Policy, pkg policy.Package, name, path string) bool {
	dir := source.List(pol.Files, pol.Abs(pkg.Dir))
	for _, h := range headers(pol.Files, dir.Path, append(dir.GoFiles(), dir.TestFiles()...)) {
		if h.syntax.Name.Name == pkg.Name && h.declares(name) {
			return false
		}
	}
	if !Of(pol).Has(path) {
		return true
	}
	hazards := hazardsOf(pol)
	return !hazards.below[pkg.Path] && !hazards.platform[path]
}

// declares reports whether the file has a package-level name.
func (h header) declares(name string) bool {
	var declared []*ast.Ident
	for _, decl := range h.declarations() {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				declared = append(declared, decl.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					declared = append(declared, spec.Name)
				case *ast.ValueSpec:
					declared = append(declared, spec.Names...)
				}
			}
		}
	}
	return slices.ContainsFunc(declared, func(id *ast.Ident) bool { return id.Name == name })
}

// hazards are what an import of a generator package can run into. Both are by import path.
type hazards struct {
	// below has all that the generators import, and that the tests of those import. A cycle can run only through one of these.
	below map[string]bool
	// platform has the generators that may not compile in every build.
	platform map[string]bool
}

var hazardsOf = policy.Once(func(pol *policy.Policy) hazards {
	found := hazards{map[string]bool{}, map[string]bool{}}
	for _, g := range Of(pol).Packages {
		dir := pol.Abs(g.Dir)
		modules, own := modulesAround(pol.Files, dir), headersIn(pol.Files, dir)
		product := importedBy(pol.Files, modules, own)
		product[g.Path] = own
		var tests []header
		for path, files := range product {
			found.below[path] = true
			found.platform[g.Path] = found.platform[g.Path] || slices.ContainsFunc(files, header.needsPlatform)
			tests = append(tests, ownTestsIn(pol.Files, dirOf(modules, path))...)
		}
		for path := range importedBy(pol.Files, modules, tests) {
			found.below[path] = true
		}
	}
	return found
})

// needsPlatform reports whether some build lacks the file, or may lack what it uses.
func (h header) needsPlatform() bool {
	return h.isConstrained() || slices.ContainsFunc(h.imports(), func(path string) bool {
		return path == "C" || source.Within(path, "syscall") || source.Within(path, "golang.org/x/sys")
	})
}

// ownTestsIn reads the tests that are compiled into a directory's package.
func ownTestsIn(tree source.Tree, dir string) []header {
	return slices.DeleteFunc(headers(tree, dir, source.List(tree, dir).TestFiles()), func(h header) bool {
		return strings.HasSuffix(h.syntax.Name.Name, "_test")
	})
}

// modulesAround returns the module that holds a directory, and those on the disk that it can import.
func modulesAround(tree source.Tree, dir string) []*gomod.Module {
	own, work := gomod.Holding(tree, dir), gomod.ReadWork(tree, gomod.WorkFile(tree, dir))
	modules := []*gomod.Module{own}
	for _, other := range slices.Concat(own.Replacements(), work.Use, work.Replacements()) {
		modules = append(modules, gomod.Read(tree, other))
	}
	return modules
}

// dirOf returns the directory of an import path in the innermost of some modules that has it, or "".
func dirOf(modules []*gomod.Module, path string) (dir string) {
	longest := 0
	for _, m := range modules {
		if len(m.Path) > longest && source.Within(path, m.Path) {
			dir, longest = filepath.Join(m.Dir, path[len(m.Path):]), len(m.Path)
		}
	}
	return dir
}

// importedBy returns the files of each package of some modules that files import, to any depth, by import path.
func importedBy(tree source.Tree, modules []*gomod.Module, files []header) map[string][]header {
	found := map[string][]header{}
	for queue := slices.Clip(files); len(queue) > 0; queue = queue[1:] {
		for _, path := range queue[0].imports() {
			if _, seen := found[path]; !seen && dirOf(modules, path) != "" {
				found[path] = headersIn(tree, dirOf(modules, path))
				queue = append(queue, found[path]...)
			}
		}
	}
	return found
}
