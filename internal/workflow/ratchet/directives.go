package ratchet

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/ignore"
)

// An excuse is a directive in a changed file, whose File is relative to the repository's root.
type excuse struct {
	ignore.Directive
	// code is the text of its own line and the next that it covers, and covered a sum of all that it covers. Neither has white space.
	code, covered string
}

// scan returns the directives of one version of a file.
func (g *guard) scan(s *snapshot, file string) ([]excuse, error) {
	if _, mode, err := s.tree.Resolve(g.Abs(file)); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && !mode.IsRegular() {
		return nil, nil
	}
	content, err := source.ReadText(s.tree, g.Abs(file), maxSourceBytes)
	if errors.Is(err, source.ErrNotText) {
		err = nil // a stray byte hides no directive from the rules
	}
	var directives []ignore.Directive
	if source.IsGoSource(path.Base(file)) {
		directives = inGo(content, s.at(file).site.Generated)
	} else {
		directives = inText(content, 1, otherDirective())
	}
	lines := strings.Split(content, "\n")
	bare := func(from, to int) string {
		return strings.Join(strings.Fields(strings.Join(lines[from-1:min(to, len(lines))], " ")), "")
	}
	sum := func(from, to int) string { return fmt.Sprint(sha256.Sum256([]byte(bare(from, to)))) }
	whole := sync.OnceValue(func() string { return sum(1, len(lines)) })
	var found []excuse
	for _, d := range directives {
		d.File = file
		e := excuse{Directive: d, code: bare(d.Line, min(max(d.To, d.Line), d.Line+1))}
		if d.FileWide || d.To == 0 { // outside Go code, only its reader knows how far one reaches
			e.covered = whole()
		} else {
			e.covered = sum(d.From, d.To)
		}
		found = append(found, e)
	}
	return found, err
}

var (
	// stringDirective matches the comment of a template, or of SQL, in a Go string.
	stringDirective = lazy.Regexp(`(?is)/\*[^\pL\pN]*?(idlint:(?:file-)?ignore\b.*?)\*/|(?:--|#)[^\pL\pN\n]*?(idlint:ignore\b[^\n]*)`)
	otherDirective  = lazy.Regexp(`(?is)/\*[^\pL\pN]*?(idlint:(?:file-)?ignore\b.*?)\*/|(?:--|#|//)[^\pL\pN\n]*?(idlint:(?:file-)?ignore\b[^\n]*)`)
)

// inText finds directives by their comment marks alone, and so finds at least those that the rules honour.
func inText(text string, line int, comment *regexp.Regexp) []ignore.Directive {
	var directives []ignore.Directive
	counted := 0
	for _, match := range comment.FindAllStringSubmatchIndex(text, -1) {
		line, counted = line+strings.Count(text[counted:match[0]], "\n"), match[0]
		d, _ := ignore.Parse(string(comment.ExpandString(nil, "$1$2", text, match)))
		d.Line = line
		directives = append(directives, d)
	}
	return directives
}

// inGo returns the directives of a Go file and of the templates and SQL in its strings; none if it is left out as generated.
func inGo(content string, checksGenerated bool) (directives []ignore.Directive) {
	fset := token.NewFileSet()
	// A file that does not parse fails the check itself.
	file, _ := parser.ParseFile(fset, "", content, parser.ParseComments|parser.SkipObjectResolution)
	if !checksGenerated && ast.IsGenerated(file) {
		return nil
	}
	position := func(pos token.Pos) token.Position { return fset.PositionFor(pos, false) }
	directives = ignore.InGo(file, position)
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text, _ := strconv.Unquote(literal.Value)
			for _, d := range inText(text, position(literal.Pos()).Line, stringDirective()) {
				d.Line = min(d.Line, position(literal.End()).Line) // an escaped line end is none in the file
				directives = append(directives, d)
			}
		}
	}
	for i, d := range directives {
		directives[i].Declaration = syntax.DeclarationAt(file, fset.File(file.FileStart).LineStart(d.Line))
	}
	return directives
}
