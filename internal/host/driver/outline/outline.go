// Package outline finds the top-level declarations of Go source without parsing it,
// so that the parser and the type checker see only what a run needs.
package outline

import (
	"bytes"
	"go/token"
	"iter"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/idlint/idlint/internal/base/lists"
)

// A File is the outline of one source file.
type File struct {
	Package string
	Imports []Import
	// Broken says that the file has text which is no declaration, so some may be missing.
	Broken bool

	src    []byte
	decls  []decl
	pieces []span // of src: the names and the blocks of all decls
}

// An Import is one imported path.
type Import struct {
	Name string // empty unless the file gives one
	Path string
}

// A decl is a function, a method, one type or variable specification, or a whole group of constants.
// Dependencies have hundreds of thousands, so it is small and holds no pointer.
type decl struct {
	keyword token.Token
	alias   bool
	span         // in src, after the keyword
	private span // in src, the name of a method that is not exported
	names   span // in pieces; for a method, the name of its receiver's type
	blocks  span // in pieces, the braces whose content has no bearing on the declared types
}

type span struct{ start, end int32 }

func spanOf(start, end int) span { return span{int32(start), int32(end)} }

func (f *File) text(s span) []byte   { return f.src[s.start:s.end] }
func (f *File) names(d decl) []span  { return f.pieces[d.names.start:d.names.end] }
func (f *File) blocks(d decl) []span { return f.pieces[d.blocks.start:d.blocks.end] }

// Names returns, for each declaration, the names that it declares. A method has that of its receiver's type.
func (f *File) Names() [][]string {
	return lists.Map(f.decls, func(d decl) []string {
		return lists.Map(f.names(d), func(name span) string { return string(f.text(name)) })
	})
}

// Header returns the start of src, up to the end of its imports.
func Header(src []byte) []byte {
	_, text := ParseHeader(src)
	return text
}

// ParseHeader returns a file without its declarations, and its [Header].
func ParseHeader(src []byte) (*File, []byte) {
	f, l := &File{}, newLexer(src)
	f.readHeader(l)
	if f.Broken {
		return f, src
	}
	return f, src[:l.last]
}

// StartsWithDecl reports whether the text after a header shows that no import follows, though it may be cut short.
func StartsWithDecl(src []byte) bool {
	l := newLexer(src)
	return l.is("func") || l.is("type") || l.is("var") || l.is("const")
}

// Parse outlines src, which it keeps.
func Parse(src []byte) *File {
	f, l := &File{src: src}, newLexer(src)
	f.readHeader(l)
	for ; l.kind != eof; l.next() {
		switch {
		case l.is("func"):
			f.readFunc(l)
		case l.is("const"):
			f.readConst(l)
		case l.is("type"):
			eachSpec(l, func() { f.readSpec(l, token.TYPE) })
		case l.is("var"):
			eachSpec(l, func() { f.readSpec(l, token.VAR) })
		case l.kind != finish:
			f.Broken = true
		}
	}
	f.Broken = f.Broken || l.unclosed || l.start < len(src)
	return f
}

func (f *File) readHeader(l *lexer) {
	f.Broken = !l.is("package")
	if !f.Broken {
		l.next()
		f.Package = string(l.text())
		l.next()
	}
	for ; l.kind == finish || l.is("import"); l.next() {
		if l.kind == finish {
			continue
		}
		eachSpec(l, func() {
			var imp Import
			if l.kind != literal {
				imp.Name = string(l.text())
				l.next()
			}
			imp.Path, _ = strconv.Unquote(string(l.text())) // a bad path matches no package
			f.Imports = append(f.Imports, imp)
			f.skipRest(l, false)
		})
	}
}

// eachSpec calls read at the start of each specification that follows a keyword.
func eachSpec(l *lexer, read func()) {
	l.next()
	if l.kind != '(' {
		read()
		return
	}
	for l.next(); l.kind != ')' && l.kind != eof; {
		read()
		if l.kind != ')' {
			l.next()
		}
	}
}

// readNames adds a list of identifiers to the pieces.
func (f *File) readNames(l *lexer) {
	for l.kind == word {
		f.pieces = append(f.pieces, spanOf(l.start, l.end))
		l.next()
		if l.kind != ',' {
			break
		}
		l.next()
	}
}

// piecesOf returns the pieces that read adds.
func (f *File) piecesOf(read func()) span {
	start := len(f.pieces)
	read()
	return spanOf(start, len(f.pieces))
}

func (f *File) readSpec(l *lexer, keyword token.Token) {
	d, start := decl{keyword: keyword}, l.start
	d.names = f.piecesOf(func() { f.readNames(l) })
	d.alias = keyword == token.TYPE && l.kind == '='
	d.blocks = f.piecesOf(func() { f.skipRest(l, keyword == token.VAR) })
	d.span = spanOf(start, max(start, l.last))
	f.decls = append(f.decls, d)
}

// readConst keeps a group together, since a constant's value may come from its place in it.
func (f *File) readConst(l *lexer) {
	d, start := decl{keyword: token.CONST}, l.end
	d.names = f.piecesOf(func() {
		eachSpec(l, func() {
			f.readNames(l)
			f.skipRest(l, false)
		})
	})
	d.span = spanOf(start, l.last)
	if l.kind == ')' {
		d.span = spanOf(start, l.end)
	}
	f.decls = append(f.decls, d)
}

func (f *File) readFunc(l *lexer) {
	d, start := decl{keyword: token.FUNC}, l.end
	l.next()
	name := spanOf(l.start, l.end)
	if l.kind == '(' {
		inTypeParams := false
		for depth := 1; depth > 0 && l.kind != eof; {
			l.next()
			switch {
			case l.kind == '(':
				depth++
			case l.kind == ')':
				depth--
			case l.kind == '[':
				inTypeParams = true
			case l.kind == word && !inTypeParams:
				name = spanOf(l.start, l.end)
			}
		}
		l.next()
		if first, _ := utf8.DecodeRune(l.text()); !unicode.IsUpper(first) {
			d.private = spanOf(l.start, l.end)
		}
	}
	d.names = f.piecesOf(func() { f.pieces = append(f.pieces, name) })
	d.blocks = f.piecesOf(func() { f.skipRest(l, true) })
	d.span = spanOf(start, l.last)
	f.decls = append(f.decls, d)
}

// skipRest moves to the token that ends a declaration. If asked, it adds to the pieces the function
// bodies and composite literals on the way, up to the first that gives an array its length.
func (f *File) skipRest(l *lexer, collect bool) {
	depth, inType := 0, 0
	for previous := []byte(nil); l.kind != eof && (depth > 0 || l.kind != finish && l.kind != ')'); l.next() {
		switch l.kind {
		case '{':
			if start := l.start; collect && inType == 0 && string(previous) != "struct" && string(previous) != "interface" {
				l.skipBlock()
				f.pieces = append(f.pieces, spanOf(start, l.end))
				break
			}
			depth++
			inType++
		case '(', '[':
			depth++
		case '}':
			depth--
			inType--
		case ')', ']':
			depth--
			collect = collect && (l.kind != ']' || string(previous) != "...")
		}
		previous = l.text()
	}
	l.unclosed = l.unclosed || depth != 0
}

// emptied yields the source of a declaration in parts, without the content of its bodies and composite literals.
func (f *File) emptied(d decl) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		at := d.start
		for _, block := range f.blocks(d) {
			if !yield(f.src[at : block.start+1]) {
				return
			}
			at = max(block.end-1, block.start+1)
		}
		yield(f.src[at:max(at, d.end)])
	}
}

// WithoutBodies returns a copy of the file with no function bodies, and all else on its line.
// A broken file is left whole, for the parser to explain.
func (f *File) WithoutBodies() []byte {
	if f.Broken {
		return bytes.Clone(f.src)
	}
	var bodies []span
	size := len(f.src)
	for _, d := range f.decls {
		if blocks := f.blocks(d); d.keyword == token.FUNC && len(blocks) > 0 && blocks[len(blocks)-1].end == d.end {
			body := blocks[len(blocks)-1]
			bodies, size = append(bodies, body), size-len(f.text(body))+bytes.Count(f.text(body), []byte("\n"))
		}
	}
	text, at := make([]byte, 0, size), int32(0)
	for _, body := range bodies {
		text = append(text, f.src[at:body.start]...)
		for range bytes.Count(f.text(body), []byte("\n")) {
			text = append(text, '\n')
		}
		at = body.end
	}
	return append(text, f.src[at:]...)
}
