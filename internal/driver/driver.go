package driver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/policy"
	"github.com/idlint/idlint/internal/rule"
	"github.com/idlint/idlint/internal/scope"
)

// DefaultCacheDir returns $IDLINT_CACHE, else a folder in the user's cache directory, else "".
func DefaultCacheDir() string {
	if dir := os.Getenv("IDLINT_CACHE"); dir != "" {
		return dir
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "idlint")
	}
	return ""
}

type listed struct {
	Dir, ImportPath, Name             string
	GoFiles, CgoFiles, IgnoredGoFiles []string
	ImportMap                         map[string]string
	Standard                          bool
	Module                            *struct{ Path, Version, GoVersion string }
	Error                             *struct{ Err string }

	types  *types.Package
	broken bool
}

type factKey struct {
	owner any
	kind  reflect.Type
}

type run struct {
	Request
	result Result
	fset   *token.FileSet
	facts  map[factKey]analysis.Fact
	seen   map[string]bool
}

// Run checks what the request names. The error is for being unable to start.
func Run(ctx context.Context, req Request) (*Result, error) {
	r := &run{Request: req, fset: token.NewFileSet(), facts: map[factKey]analysis.Fact{}, seen: map[string]bool{}}
	if len(r.Patterns) == 0 {
		r.Patterns = []string{"./..."}
	}
	dir, err := filepath.EvalSymlinks(r.Dir)
	if err != nil {
		return nil, err
	}
	r.Dir = dir
	var modules, others []string
	err = filepath.WalkDir(r.Policy.Root, func(name string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		rel, _ := r.Policy.Rel(name)
		switch base := d.Name(); {
		case d.IsDir() && rel != "." && (base[0] == '.' || base == "vendor" || base == "testdata" || base == "node_modules"):
			return fs.SkipDir
		case base == "go.mod":
			modules = append(modules, filepath.Dir(name))
		case d.Type().IsRegular() && !r.Policy.Excludes(rel) && r.asked(path.Dir(rel)) && analyzers.WantsFile(r.Policy, rel):
			others = append(others, rel)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, dir := range modules {
		r.checkModule(ctx, dir)
	}
	if len(r.result.Sheets) == 0 && len(r.result.Errors) == 0 {
		r.fail(token.Position{}, strings.Join(r.Patterns, " ")+" matches no package")
	}
	slices.SortFunc(r.result.Sheets, func(a, b *rule.Sheet) int { return cmp.Compare(a.Dir, b.Dir) })
	slices.Sort(others)
	sheet, err := analyzers.CheckFiles(r.Policy, others)
	if err != nil {
		r.fail(token.Position{}, err.Error())
	}
	r.result.Sheets = append(r.result.Sheets, sheet)
	whole := len(r.result.Errors) == 0 && r.Service == nil && r.Dir == r.Policy.Root && slices.Contains(r.Patterns, "./...")
	r.result.Verdict = analyzers.Conclude(rule.Terms{Policy: r.Policy, Baselines: r.Baselines, Now: r.Now, Whole: whole}, r.result.Sheets)
	return &r.result, nil
}

func (r *run) asked(dir string) bool {
	return (r.Service == nil || r.Policy.ServiceAt(dir) == r.Service) && slices.ContainsFunc(r.Patterns, func(pattern string) bool {
		base, tree := strings.CutSuffix(pattern, "/...")
		if !filepath.IsAbs(base) {
			base = filepath.Join(r.Dir, base)
		}
		rel, _ := r.Policy.Rel(base)
		return rel == dir || tree && policy.Within(dir, rel)
	})
}

func (r *run) fail(at token.Position, message string) {
	if at.Filename != "" {
		at.Filename, _ = r.Policy.Rel(at.Filename)
	}
	r.result.Errors = append(r.result.Errors, Error{at.Filename, at.Line, at.Column, message})
}

func (r *run) checkModule(ctx context.Context, dir string) {
	list := func(env ...string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, "go", "list", "-e", "-deps", "-tags="+strings.Join(slices.Concat(r.Policy.BuildTags, r.Tags), ","),
			"-json=Dir,ImportPath,Name,GoFiles,CgoFiles,IgnoredGoFiles,ImportMap,Standard,Module,Error", "./...")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
		return cmd.Output()
	}
	out, err := list()
	if err != nil || bytes.Contains(out, []byte("listed in go.work")) {
		out, err = list("GOWORK=off")
	}
	if exit, ok := err.(*exec.ExitError); ok {
		r.fail(token.Position{}, string(exit.Stderr))
	} else if err != nil {
		r.fail(token.Position{}, err.Error())
	}
	all := map[string]*listed{}
	for dec := json.NewDecoder(bytes.NewReader(out)); dec.More(); {
		p := &listed{}
		if err := dec.Decode(p); err != nil {
			r.fail(token.Position{}, err.Error())
			return
		}
		all[p.ImportPath] = p
		r.check(p, all)
	}
}

type importer func(string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

func (r *run) check(p *listed, all map[string]*listed) {
	if p.Error != nil && len(p.GoFiles) == 0 {
		r.fail(token.Position{}, p.Error.Err)
		p.broken = true
		return
	}
	rel, own := r.Policy.Rel(p.Dir)
	own = own && !scope.IsDependency(p.Dir, p.ImportPath)
	report := own && !r.seen[rel] && r.asked(rel)
	r.seen[rel] = true
	fail := func(at token.Position, message string) {
		if own && !p.broken && !r.Policy.Excludes(rel) {
			r.fail(at, message)
		}
		p.broken = own
	}
	var files []*ast.File
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		file, err := parser.ParseFile(r.fset, filepath.Join(p.Dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if list, ok := err.(scanner.ErrorList); ok {
			fail(list[0].Pos, list[0].Msg)
		}
		if file != nil {
			files = append(files, file)
		}
	}
	config := types.Config{IgnoreFuncBodies: !own, FakeImportC: true, Sizes: types.SizesFor("gc", runtime.GOARCH),
		Error: func(err error) { fail(r.fset.Position(err.(types.Error).Pos), err.(types.Error).Msg) },
		Importer: importer(func(path string) (*types.Package, error) {
			if path == "unsafe" {
				return types.Unsafe, nil
			}
			if dep := all[cmp.Or(p.ImportMap[path], path)]; dep != nil && dep.types != nil {
				return dep.types, nil
			}
			return nil, fmt.Errorf("not found")
		})}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}}
	p.types, _ = config.Check(p.ImportPath, r.fset, files, info) // errors go to config.Error
	if !own || p.broken || len(files) == 0 {
		return
	}
	pass := analysis.Pass{Fset: r.fset, Files: files, Pkg: p.types, TypesInfo: info, TypesSizes: config.Sizes, ReadFile: os.ReadFile,
		Module: &analysis.Module{}, Report: func(analysis.Diagnostic) {}, ResultOf: map[*analysis.Analyzer]any{},
		ImportObjectFact:  func(o types.Object, f analysis.Fact) bool { return r.importFact(o, f) },
		ImportPackageFact: func(o *types.Package, f analysis.Fact) bool { return r.importFact(o, f) },
		ExportObjectFact:  func(o types.Object, f analysis.Fact) { r.facts[factKey{o, reflect.TypeOf(f)}] = f },
		ExportPackageFact: func(f analysis.Fact) { r.facts[factKey{p.types, reflect.TypeOf(f)}] = f },
	}
	if p.Module != nil {
		pass.Module = &analysis.Module{Path: p.Module.Path, Version: p.Module.Version, GoVersion: p.Module.GoVersion}
	}
	for _, name := range p.IgnoredGoFiles {
		pass.IgnoredFiles = append(pass.IgnoredFiles, filepath.Join(p.Dir, name))
		if report && !strings.HasSuffix(name, "_test.go") {
			r.result.Constrained = append(r.result.Constrained, path.Join(rel, name))
		}
	}
	pass.ResultOf[scope.Analyzer] = scope.Of(&pass, r.Policy)
	if err := analyze(pass, analyzers.Idlint); err != nil {
		r.fail(token.Position{}, fmt.Sprintf("%s: %v", p.ImportPath, err))
	} else if sheet := pass.ResultOf[analyzers.Idlint].(*rule.Sheet); report && sheet != nil {
		r.result.Sheets = append(r.result.Sheets, sheet)
	}
}

func (r *run) importFact(owner any, fact analysis.Fact) bool {
	found, ok := r.facts[factKey{owner, reflect.TypeOf(fact)}]
	if ok {
		reflect.ValueOf(fact).Elem().Set(reflect.ValueOf(found).Elem())
	}
	return ok
}

func analyze(pass analysis.Pass, a *analysis.Analyzer) (err error) {
	if _, done := pass.ResultOf[a]; done {
		return nil
	}
	for _, required := range a.Requires {
		if err := analyze(pass, required); err != nil {
			return err
		}
	}
	pass.Analyzer = a
	pass.ResultOf[a], err = a.Run(&pass)
	return err
}
