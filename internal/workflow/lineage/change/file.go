package change

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"path/filepath"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
)

// maxFileBytes is the size past which a file's text is not compared. Its findings are then matched by their rows alone.
const maxFileBytes = 8 << 20

// A file is one version of a changed file.
type file struct {
	name      string
	pkg       string            // the name of its package; empty outside Go
	imports   map[string]string // the name that it gives each import path, or ""
	generated bool
	syntax    *ast.File // nil outside Go
	lines     *token.File
	pieces    []*piece // the first holds what lies in no declaration
	byName    map[string]*piece
}

// readFile returns nil for a file that the tree lacks, and for a test, in which nothing is reported.
func readFile(tree source.Tree, root, name string) *file {
	abs, isGo := filepath.Join(root, filepath.FromSlash(name)), strings.HasSuffix(name, ".go")
	if !source.IsFile(tree, abs) || isGo && !source.IsGoSource(path.Base(name)) {
		return nil
	}
	f := &file{name: name, imports: map[string]string{}, byName: map[string]*piece{}}
	// A change may bring thousands of files of dependencies and caches.
	if source.InModuleCache(name) || source.Vendored(tree, root, name) || !isGo && source.Foreign(tree, root, name) {
		f.piece(path.Base(name))
		return f
	}
	switch text, err := source.ReadText(tree, abs, maxFileBytes); {
	case err != nil:
		f.piece(path.Base(name))
	case isGo:
		f.readGo(text)
	default:
		f.piece(path.Base(name)).addLines(text, 1, 1)
	}
	return f
}

// piece returns the piece with a name, which it adds if it is new.
func (f *file) piece(name string) *piece {
	if f.byName[name] == nil {
		f.byName[name] = &piece{file: f, name: name, declares: map[string]bool{}}
		f.pieces = append(f.pieces, f.byName[name])
	}
	return f.byName[name]
}

func (f *file) readGo(text string) {
	// What does not parse fails the check itself, so the part that does has to do.
	parsed, _ := parser.ParseFile(token.NewFileSet(), f.name, text, parser.ParseComments|parser.SkipObjectResolution)
	f.pkg, f.generated = parsed.Name.Name, ast.IsGenerated(parsed)
	f.syntax, f.lines = parsed, token.NewFileSet().AddFile(f.name, -1, len(text)) // it has the positions of the parser's own
	head := f.piece("")
	pieceAt := func(pos token.Pos) *piece {
		if len(parsed.Decls) == 0 || pos < parsed.Decls[0].Pos() {
			return head
		}
		return f.piece(syntax.DeclarationAt(parsed, pos))
	}
	for _, spec := range parsed.Imports {
		imported := syntax.ImportPath(spec)
		f.imports[imported] = ""
		if spec.Name != nil {
			f.imports[imported] = spec.Name.Name
		}
	}
	for _, root := range syntax.Declared(parsed) {
		p := pieceAt(root.Pos())
		p.roots = append(p.roots, root)
	}
	for node := range ast.Preorder(parsed) {
		if method, ok := node.(*ast.FuncDecl); ok && method.Recv.NumFields() == 1 && len(method.Recv.List[0].Names) == 1 {
			pieceAt(method.Pos()).self = method.Recv.List[0].Names[0].Name
		}
		for _, name := range declaredBy(node) {
			pieceAt(name.Pos()).declares[name.Name] = true
		}
	}
	f.scan(text, pieceAt)
}

// scan divides Go text into statements, which end at a semicolon, a brace or the end of a line.
func (f *file) scan(text string, pieceAt func(token.Pos) *piece) {
	var tokens scanner.Scanner
	tokens.Init(f.lines, []byte(text), nil, 0)
	var open *statement
	for {
		pos, kind, literal := tokens.Scan()
		at := f.lines.PositionFor(pos, false)
		switch {
		case kind == token.EOF:
			return
		case kind == token.SEMICOLON || kind == token.LBRACE || kind == token.RBRACE:
			open = nil
		case kind == token.STRING && strings.Contains(literal, "\n"): // SQL or a template
			pieceAt(pos).addLines(literal, at.Line, at.Column)
			open = nil
		case kind == token.COMMA || kind == token.RPAREN: // where they stand is a matter of layout
		default:
			if open == nil || open.line != at.Line {
				open = pieceAt(pos).add(at.Line, at.Column)
			}
			if literal == "" {
				literal = kind.String()
			}
			open.words = append(open.words, word{kind, literal})
		}
	}
}

// declaredBy returns the names that a node itself declares.
func declaredBy(node ast.Node) (names []*ast.Ident) {
	var targets []ast.Expr
	switch node := node.(type) {
	case *ast.FuncDecl:
		return []*ast.Ident{node.Name}
	case *ast.TypeSpec:
		return []*ast.Ident{node.Name}
	case *ast.ValueSpec:
		return node.Names
	case *ast.Field:
		return node.Names
	case *ast.AssignStmt:
		if node.Tok == token.DEFINE {
			targets = node.Lhs
		}
	case *ast.RangeStmt:
		if node.Tok == token.DEFINE {
			targets = []ast.Expr{node.Key, node.Value}
		}
	}
	for _, target := range targets {
		if name, ok := target.(*ast.Ident); ok {
			names = append(names, name)
		}
	}
	return names
}
