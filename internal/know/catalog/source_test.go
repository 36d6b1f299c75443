package catalog_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/idlint/idlint/internal/know/catalog"
)

// librariesModule pins a version of each library, away from idlint's own module graph.
const librariesModule = "../../../testdata/libraries"

// A source gives the declarations of the standard library and of some other packages.
// It does not read their other dependencies, whose types are therefore invalid.
type source struct {
	fset    *token.FileSet
	listed  map[string]*packages.Package
	checked map[string]*types.Package
}

func newSource(t *testing.T, importPaths []string) *source {
	t.Helper()
	if testing.Short() {
		t.Skip("downloads the libraries")
	}
	// The test cache does not see what the go command reads.
	if _, err := os.Stat(filepath.Join(librariesModule, "go.mod")); err != nil {
		t.Fatal(err)
	}
	s := &source{token.NewFileSet(), map[string]*packages.Package{}, map[string]*types.Package{}}
	patterns := map[string][]string{".": {"std"}}
	for _, path := range importPaths {
		dir := "."
		if isThirdParty(path) {
			dir = librariesModule
		} else if strings.HasPrefix(path, catalog.Generator) {
			dir = "../../../testdata/peers" // which requires each module of ids
		}
		patterns[dir] = append(patterns[dir], path)
	}
	for dir, list := range patterns {
		config := &packages.Config{Mode: packages.NeedName | packages.NeedFiles, Dir: dir, Env: append(os.Environ(), "GOWORK=off")}
		listed, err := packages.Load(config, list...)
		if err != nil {
			t.Fatal(err)
		}
		for _, pkg := range listed {
			s.listed[pkg.ID] = pkg
		}
	}
	return s
}

// Import type-checks a package without its function bodies.
func (s *source) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if pkg := s.checked[path]; pkg != nil {
		return pkg, nil
	}
	listed := s.listed[path]
	if listed == nil {
		return nil, fmt.Errorf("%s was not loaded", path)
	}
	if len(listed.Errors) > 0 {
		return nil, listed.Errors[0]
	}
	var files []*ast.File
	for _, name := range listed.GoFiles {
		file, err := parser.ParseFile(s.fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	// Errors come from the missing dependencies. A type that one spoils is neither text nor a router.
	config := types.Config{Importer: s, IgnoreFuncBodies: true, Error: func(error) {}}
	s.checked[path], _ = config.Check(path, s.fset, files, nil)
	return s.checked[path], nil
}

// lookup finds the object that a row's name stands for, as the analyzers would key it.
func (s *source) lookup(path, name string) (types.Object, error) {
	pkg, err := s.Import(path)
	if err != nil {
		return nil, err
	}
	outer, member, isMember := strings.Cut(name, ".")
	obj := pkg.Scope().Lookup(outer)
	if obj == nil {
		return nil, fmt.Errorf("the package has no %s", outer)
	}
	if typeName, ok := obj.(*types.TypeName); ok && typeName.IsAlias() {
		return nil, fmt.Errorf("%s is an alias: name its target", outer)
	}
	if !isMember {
		return obj, nil
	}
	if _, ok := obj.(*types.TypeName); !ok {
		return nil, fmt.Errorf("%s is not a type", outer)
	}
	for _, declared := range declaredMembers(obj.Type().(*types.Named)) {
		if declared.Name() == member {
			return declared, nil
		}
	}
	return nil, fmt.Errorf("%s does not itself declare %s", outer, member)
}

// declaredMembers lists a type's methods and fields, without those that embedding promotes.
func declaredMembers(named *types.Named) []types.Object {
	var members []types.Object
	for method := range named.Methods() {
		members = append(members, method)
	}
	switch underlying := named.Underlying().(type) {
	case *types.Interface:
		for method := range underlying.ExplicitMethods() {
			members = append(members, method)
		}
	case *types.Struct:
		for field := range underlying.Fields() {
			members = append(members, field)
		}
	}
	return members
}

func isThirdParty(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return strings.Contains(host, ".") && !strings.HasPrefix(path, "github.com/idlint/idlint/")
}
