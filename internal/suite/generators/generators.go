// Package generators reads a repository's generator packages by syntax alone, so that a
// message or a fix can name one that the package at fault does not import yet.
package generators

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/idlint/idlint/internal/config/policy"
)

// A Survey lists the generator packages under a policy's root.
type Survey struct {
	Packages []*Package
	Digest   string // changes whenever Packages does
}

// A Package is a generator package.
type Package struct {
	policy.Package
	Module  string
	Imports []string // of its own module, to any depth
	Funcs   []Func
}

var surveys sync.Map // *policy.Policy to func() *Survey

// Of returns the survey for a policy, which is made once. What cannot be read or parsed
// is left out: loading the package reports that, and here it only costs a suggestion.
func Of(pol *policy.Policy) *Survey {
	survey, _ := surveys.LoadOrStore(pol, sync.OnceValue(func() *Survey { return take(pol) }))
	return survey.(func() *Survey)()
}

func take(pol *policy.Policy) *Survey {
	survey, hash := &Survey{}, sha256.New()
	for _, dir := range candidates(pol) {
		pkg := read(pol, dir)
		if pkg == nil {
			continue
		}
		survey.Packages = append(survey.Packages, pkg)
		line := fmt.Sprintln(pkg.Package, pkg.Module, pkg.Imports)
		for _, fn := range pkg.Funcs {
			line += fmt.Sprintln(fn.Name, fn.Mint, fn.Result)
		}
		hash.Write([]byte(line))
	}
	survey.Digest = fmt.Sprintf("%x", hash.Sum(nil))
	return survey
}

// candidates returns the relative directories that the policy lists, or that have a default name where it lists none.
func candidates(pol *policy.Policy) []string {
	var dirs []string
	walk := func(root string, keep func(name string) bool) {
		_ = fs.WalkDir(os.DirFS(pol.Root), root, func(dir string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil
			}
			name := entry.Name()
			if dir != root && (name[0] == '.' || name[0] == '_' || name == "vendor" || name == "testdata" || name == "node_modules") {
				return fs.SkipDir
			}
			if keep(name) {
				dirs = append(dirs, dir)
			}
			return nil
		})
	}
	if slices.ContainsFunc(pol.Services, func(s *policy.Service) bool { return s.Generator.Packages == nil }) {
		walk(".", func(name string) bool { return slices.Contains(policy.DefaultGeneratorNames, name) })
	}
	_, rootModule := moduleOf(pol.Root)
	var listed []string
	for _, service := range pol.Services {
		listed = append(listed, service.Generator.Packages...)
	}
	for _, entry := range slices.Compact(slices.Sorted(slices.Values(listed))) {
		if rootModule != "" && policy.Within(entry, rootModule) {
			entry = path.Join(".", entry[len(rootModule):])
		}
		if tree, ok := strings.CutSuffix(entry, "/..."); ok {
			walk(tree, func(string) bool { return true })
		} else {
			dirs = append(dirs, entry)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(dirs)))
}

// moduleOf returns the directory and path of the module that holds an absolute directory.
func moduleOf(dir string) (root, modulePath string) {
	for ; ; dir = filepath.Dir(dir) {
		if data, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return dir, modfile.ModulePath(data)
		}
		if dir == filepath.Dir(dir) {
			return "", ""
		}
	}
}

func read(pol *policy.Policy, dir string) *Package {
	root, module := moduleOf(pol.Abs(dir))
	within, err := filepath.Rel(root, pol.Abs(dir))
	files := headersIn(pol.Abs(dir))
	if module == "" || err != nil || len(files) == 0 {
		return nil
	}
	pkg := &Package{Module: module}
	pkg.Package = policy.Package{Path: path.Join(module, filepath.ToSlash(within)), Name: files[0].syntax.Name.Name, Dir: dir}
	if pkg.Name == "main" || !pol.IsGenerator(pkg.Package) {
		return nil
	}
	pkg.Funcs = plainMinters(pkg, files)
	for queue := files; len(queue) > 0; queue = queue[1:] {
		for _, imported := range queue[0].imports() {
			if policy.Within(imported, module) && !slices.Contains(pkg.Imports, imported) {
				pkg.Imports = append(pkg.Imports, imported)
				queue = append(slices.Clip(queue), headersIn(filepath.Join(root, imported[len(module):]))...)
			}
		}
	}
	slices.Sort(pkg.Imports)
	return pkg
}

// A header is a source file, parsed as far as its imports.
type header struct {
	source []byte
	syntax *ast.File
}

// headersIn reads the files of a directory that are no tests, whatever their build constraints.
func headersIn(dir string) []header {
	entries, _ := os.ReadDir(dir)
	var files []header
	for _, entry := range entries {
		if name := entry.Name(); !entry.Type().IsRegular() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			continue
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), entry.Name(), source, parser.ImportsOnly|parser.ParseComments|parser.SkipObjectResolution)
		if err == nil && syntax.Name.Name != "main" {
			files = append(files, header{source, syntax})
		}
	}
	return files
}

func (h header) imports() []string {
	var paths []string
	for _, spec := range h.syntax.Imports {
		if imported, err := strconv.Unquote(spec.Path.Value); err == nil {
			paths = append(paths, imported)
		}
	}
	return paths
}
