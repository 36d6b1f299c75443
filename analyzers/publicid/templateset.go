package publicid

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

// A dialect is how a template is written.
type dialect struct {
	Left, Right string // the delimiters of its actions
	XML         bool
}

var standard = dialect{Left: "{{", Right: "}}"}

// A templateSet is the files that one pattern of a call such as ParseGlob names.
type templateSet struct {
	Dir     string // relative. The pattern starts here or, as a program's working directory may, further up
	Pattern string
	Dialect dialect
	Plain   bool // text/template parses them, so they may be anything
}

var fileParsers = []string{"ParseGlob", "ParseFS", "ParseFiles", "LoadHTMLGlob", "LoadHTMLFiles"}

// recordTemplates records the sets that could have a file which is not read for its extension alone.
func recordTemplates(pass *rule.Pass) {
	if isInternalPackage(pass) {
		return
	}
	for _, c := range pass.Flow.Calls {
		if c.Func == nil || !slices.Contains(fileParsers, c.Func.Name()) || !pass.Checks(c.Expr.Pos()) || len(c.Args) == 0 {
			continue
		}
		pkg := c.Func.Pkg()
		if pass.Flow.Owns(pkg) || pkg.Name() != "template" && !strings.HasPrefix(c.Func.Name(), "LoadHTML") {
			continue
		}
		set, args := templateSet{Dir: pass.Scope.Dir, Dialect: dialectOf(pass, c.Expr), Plain: pkg.Path() == "text/template"}, c.Args
		below := ""
		if c.Func.Name() == "ParseFS" {
			set.Dir, below = rootOf(pass, args[0])
			args = args[1:]
		}
		for _, arg := range args {
			for _, pattern := range patternsOf(pass, arg) {
				set.Pattern = path.Join(below, pattern)
				if ext := path.Ext(pattern); set.Dialect != standard || ext != ".html" && ext != ".gohtml" {
					text, _ := json.Marshal(set) // strings and booleans cannot fail
					pass.Result.Templates = append(pass.Result.Templates, string(text))
				}
			}
		}
	}
}

// rootOf returns the directory of the package that declares a file system, and the folder below it that fs.Sub or os.DirFS chooses.
func rootOf(pass *rule.Pass, files ast.Expr) (dir, below string) {
	for _, origin := range pass.Flow.Origins(files, 2) {
		if c := pass.Flow.CallAt(origin); c != nil && c.Callee != nil && (c.Callee.Symbol == "io/fs.Sub" || c.Callee.Symbol == "os.DirFS") {
			below, _ = pass.Flow.ConstantString(c.Args[len(c.Args)-1])
			files = c.Args[0]
		}
	}
	dir = pass.Scope.Dir
	if v := pass.Flow.VariableOf(files); v != nil && !v.IsField() && pass.Flow.Owns(v.Pkg()) {
		if rel, err := filepath.Rel(pass.Pkg.Path(), v.Pkg().Path()); err == nil {
			dir = path.Join(dir, filepath.ToSlash(rel))
		}
	}
	return dir, below
}

// patternsOf returns the globs that an argument may be, with a star for what is not constant, and without a variable base directory.
func patternsOf(pass *rule.Pass, arg ast.Expr) (patterns []string) {
	paths := pass.Flow.Eval(arg)
	for _, origin := range pass.Flow.Origins(arg, 2) {
		if c := pass.Flow.CallAt(origin); c != nil && c.Callee != nil && c.Callee.Symbol == "path/filepath.Join" {
			var pieces []value.Value
			for _, element := range c.Args {
				pieces = append(pieces, value.Constant("/", element), value.OrUnknown(pass.Flow.Eval(element)))
			}
			paths = value.Union(paths, pass.Flow.Concat(origin, pieces...))
		}
	}
	for _, shape := range pass.Flow.CloseOver(paths, nil) {
		pattern := strings.ReplaceAll(strings.TrimLeft(shape.Outline(), value.Hole+"/"), value.Hole, "*")
		if _, constant := shape.Constant(); pattern != "" && (constant || strings.Trim(pattern, "*/.") != "") {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// dialectOf returns the delimiters of the template that an expression gives, or parses into:
//
//	template.New("").Delims("[[", "]]").Parse(text)
//	t.Delims("[[", "]]"); t.Parse(text)
func dialectOf(pass *rule.Pass, e ast.Expr) dialect {
	setters := slices.DeleteFunc(slices.Clone(pass.Flow.Calls), func(c *model.Call) bool {
		return c.Func == nil || c.Func.Name() != "Delims" || len(c.Args) != 2
	})
	seen := map[ast.Expr]bool{nil: true}
	for queue := []ast.Expr{e}; len(queue) > 0 && len(setters) > 0; queue = queue[1:] {
		for _, origin := range pass.Flow.Origins(queue[0], 2) {
			if seen[origin] {
				continue
			}
			seen[origin] = true
			c, v := pass.Flow.CallAt(origin), pass.Flow.VariableOf(origin)
			for _, setter := range setters {
				if setter == c || v != nil && pass.Flow.VariableOf(setter.Recv) == v || c != nil && c.Body != nil && setter.Caller == c.Body {
					return dialect{Left: delimiter(pass, setter.Args[0], standard.Left), Right: delimiter(pass, setter.Args[1], standard.Right)}
				}
			}
			if c != nil && c.Func != nil && c.Func.Name() == "Must" {
				queue = append(queue, c.Operand(0))
			} else if c != nil {
				queue = append(queue, c.Recv)
			}
		}
	}
	return standard
}

func delimiter(pass *rule.Pass, e ast.Expr, otherwise string) string {
	for _, shape := range pass.Flow.CloseOver(pass.Flow.Eval(e), nil) {
		if text, constant := shape.Constant(); constant {
			return cmp.Or(text, otherwise)
		}
	}
	return otherwise
}
