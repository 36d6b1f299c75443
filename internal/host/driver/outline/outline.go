// Package outline finds the top-level declarations of Go source without parsing it,
// so that the parser and the type checker see only what a run needs.
package outline

import (
	"bytes"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// A File is the outline of one source file.
type File struct {
	Package string
	Imports []Import
	Decls   []Decl
	// Broken says that the file has text which is no declaration, so Decls may lack some.
	Broken bool
	src    []byte
}

// An Import is one imported path.
type Import struct {
	Name string // empty unless the file gives one
	Path string
}

// A Decl is a function, a method, one type or variable specification, or a whole group of constants.
type Decl struct {
	Names []string // for a method, the name of its receiver's type
	Alias bool

	keyword string
	private []byte // the name of a method that is not exported
	span
	blocks []span // the braces whose content has no bearing on the declared types
}

type span struct{ start, end int }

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
			eachSpec(l, func() { f.readSpec(l, "type") })
		case l.is("var"):
			eachSpec(l, func() { f.readSpec(l, "var") })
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
			skipRest(l, false)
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

// readNames reads a list of identifiers.
func readNames(l *lexer) (names []string) {
	for l.kind == word {
		names = append(names, string(l.text()))
		l.next()
		if l.kind != ',' {
			break
		}
		l.next()
	}
	return names
}

func (f *File) readSpec(l *lexer, keyword string) {
	start := l.start
	names := readNames(l)
	alias := keyword == "type" && l.kind == '='
	blocks := skipRest(l, keyword == "var")
	f.Decls = append(f.Decls, Decl{names, alias, keyword, nil, span{start, max(start, l.last)}, blocks})
}

// readConst keeps a group together, since a constant's value may come from its place in it.
func (f *File) readConst(l *lexer) {
	d := Decl{keyword: "const", span: span{start: l.end}}
	eachSpec(l, func() {
		d.Names = append(d.Names, readNames(l)...)
		skipRest(l, false)
	})
	d.end = l.last
	if l.kind == ')' {
		d.end = l.end
	}
	f.Decls = append(f.Decls, d)
}

func (f *File) readFunc(l *lexer) {
	start := l.end
	l.next()
	name, private := l.text(), []byte(nil)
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
				name = l.text()
			}
		}
		l.next()
		if first, _ := utf8.DecodeRune(l.text()); !unicode.IsUpper(first) {
			private = l.text()
		}
	}
	blocks := skipRest(l, true)
	f.Decls = append(f.Decls, Decl{[]string{string(name)}, false, "func", private, span{start, l.last}, blocks})
}

// skipRest moves to the token that ends a declaration. If asked, it returns the function bodies and
// composite literals on the way, up to the first that gives an array its length.
func skipRest(l *lexer, collect bool) (blocks []span) {
	depth, inType := 0, 0
	for previous := []byte(nil); l.kind != eof && (depth > 0 || l.kind != finish && l.kind != ')'); l.next() {
		switch l.kind {
		case '{':
			if start := l.start; collect && inType == 0 && string(previous) != "struct" && string(previous) != "interface" {
				l.skipBlock()
				blocks = append(blocks, span{start, l.end})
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
	return blocks
}

// text returns the source of a declaration, with its bodies and composite literals emptied.
func (f *File) text(d Decl) []byte {
	size := len(d.keyword) + 1 + d.end - d.start
	for _, block := range d.blocks {
		size -= block.end - block.start - len("{}")
	}
	text := append(append(make([]byte, 0, max(size, 0)), d.keyword...), ' ')
	at := d.start
	for _, block := range d.blocks {
		text = append(append(text, f.src[at:block.start]...), "{}"...)
		at = block.end
	}
	return append(text, f.src[at:d.end]...)
}

// WithoutBodies returns the file with no function bodies, and all else on its line.
// A broken file is left whole, for the parser to explain.
func (f *File) WithoutBodies() []byte {
	if f.Broken {
		return f.src
	}
	text, at := make([]byte, 0, len(f.src)), 0
	for _, d := range f.Decls {
		if d.keyword != "func" || len(d.blocks) == 0 || d.blocks[len(d.blocks)-1].end != d.end {
			continue
		}
		body := d.blocks[len(d.blocks)-1]
		text = append(text, f.src[at:body.start]...)
		for range bytes.Count(f.src[body.start:body.end], []byte("\n")) {
			text = append(text, '\n')
		}
		at = body.end
	}
	return append(text, f.src[at:]...)
}
