// Package generators reads a repository's generator packages by syntax alone, so that a
// package which imports none can still be told which to use, and have its own interface known for a port.
package generators

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
)

// A Set holds the generator packages under a policy's root.
type Set struct {
	Packages []*Package
	Digest   string // changes whenever Packages does
}

// Has reports whether an import path is that of one of the packages.
func (s *Set) Has(path string) bool {
	return slices.ContainsFunc(s.Packages, func(g *Package) bool { return g.Path == path })
}

// A Package is a generator package.
type Package struct {
	policy.Package
	Module  string
	Imports []string // of its own module, to any depth
	// Snowflakes says that it imports a library which mints them.
	Snowflakes bool
	// Funcs take nothing, and Prefixers a prefix. PlainMethods take nothing, and give the same in every type that has them, fakes aside.
	Funcs, Prefixers, PlainMethods []Func
	Constants                      []Constant // those of the registry
	Methods                        []Method
}

// Of returns the generator packages under a policy's root. What cannot be read or parsed
// is left out: loading the package reports that, and here it only costs a suggestion.
var Of = policy.Once(take)

func take(pol *policy.Policy) *Set {
	set, hash := &Set{}, sha256.New()
	for _, dir := range candidates(pol) {
		pkg := read(pol, dir)
		if pkg == nil {
			continue
		}
		set.Packages = append(set.Packages, pkg)
		line := fmt.Sprintln(pkg.Package, pkg.Module, pkg.Imports, pkg.Snowflakes, pkg.Methods, pkg.Constants, len(pkg.Funcs), len(pkg.Prefixers))
		for _, fn := range slices.Concat(pkg.Funcs, pkg.Prefixers, pkg.PlainMethods) {
			line += fmt.Sprintln(fn.Name, fn.Minter, fn.Result, fn.Forwards, fn.PrefixType, fn.Separator)
		}
		hash.Write([]byte(line))
	}
	set.Digest = fmt.Sprintf("%x", hash.Sum(nil))
	return set
}

// candidates returns the relative directories that the policy lists, or that have a default name where it lists none.
func candidates(pol *policy.Policy) []string {
	var dirs []string
	walk := func(root string, keep func(name string) bool) {
		for _, dir := range source.Dirs(pol.Files, pol.Abs(root), nil) {
			if keep(filepath.Base(dir.Path)) {
				dirs = append(dirs, source.Relative(pol.Root, dir.Path))
			}
		}
	}
	if slices.ContainsFunc(pol.Services, func(s *policy.Service) bool { return s.Generator.Packages == nil }) {
		walk(".", func(name string) bool { return slices.Contains(policy.DefaultGeneratorNames, name) })
	}
	root := gomod.Holding(pol.Files, pol.Root)
	listed := lists.Gather(pol.Services, func(s *policy.Service) []string { return s.Generator.Packages })
	for _, entry := range slices.Compact(slices.Sorted(slices.Values(listed))) {
		if root != nil && root.Path != "" && source.Within(entry, root.Path) {
			entry = path.Join(".", entry[len(root.Path):])
		}
		if tree, ok := strings.CutSuffix(entry, "/..."); ok {
			walk(tree, func(string) bool { return true })
		} else {
			dirs = append(dirs, entry)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(dirs)))
}

func read(pol *policy.Policy, dir string) *Package {
	module, files := gomod.Holding(pol.Files, pol.Abs(dir)), headersIn(pol.Files, pol.Abs(dir))
	if module == nil || module.Path == "" || len(files) == 0 {
		return nil
	}
	pkg := &Package{Module: module.Path}
	pkg.Package = policy.Package{Path: module.ImportPath(pol.Abs(dir)), Name: files[0].syntax.Name.Name, Dir: dir}
	if pkg.Name == "main" || !pol.IsGenerator(pkg.Package) {
		return nil
	}
	pkg.Methods = mintingMethods(pkg, files)
	pkg.readMinters(files)
	pkg.Snowflakes = slices.ContainsFunc(files, func(h header) bool { return slices.ContainsFunc(h.imports(), catalog.MintsSnowflakes) })
	pkg.Constants = slices.DeleteFunc(pkg.Constants, func(c Constant) bool {
		return !slices.ContainsFunc(pol.Registry.Declared(c.Value), func(d policy.Declaration) bool { return d.Const == c.Name })
	})
	pkg.Imports = slices.Sorted(maps.Keys(importedBy(pol.Files, []*gomod.Module{module}, files)))
	return pkg
}

// A header is a source file, parsed as far as its imports.
type header struct {
	name   string
	syntax *ast.File
	// declarations parses the rest. It gives nil for a file that has an error there.
	declarations func() []ast.Decl
}

func declarationsIn(text []byte) []ast.Decl {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	return file.Decls
}

// headersIn reads the files of a directory that are no tests, whatever their build constraints.
func headersIn(tree source.Tree, dir string) []header {
	return slices.DeleteFunc(headers(tree, dir, source.List(tree, dir).GoFiles()), func(h header) bool { return h.syntax.Name.Name == "main" })
}

func headers(tree source.Tree, dir string, names []string) []header {
	var files []header
	for _, name := range names {
		text, err := source.ReadFile(tree, filepath.Join(dir, name))
		if err != nil {
			continue
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly|parser.ParseComments|parser.SkipObjectResolution)
		if err == nil {
			files = append(files, header{name, syntax, sync.OnceValue(func() []ast.Decl { return declarationsIn(text) })})
		}
	}
	return files
}

func (h header) imports() []string { return lists.Map(h.syntax.Imports, syntax.ImportPath) }
