package policy

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/idlint/idlint/internal/names"
)

// readTables declares the rows of every table that has the columns Prefix and Entity.
func (l *loader) readTables(file string, content []byte, name text) {
	doc := markdownFile{file, content, []int{0}}
	for i, b := range content {
		if b == '\n' {
			doc.lineStarts = append(doc.lineStarts, i+1)
		}
	}
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough)).Parser()
	declared, faults, tables := len(l.p.Registry.Declarations), len(l.list), 0
	walkMarkdown(parser.Parse(mdtext.NewReader(content)), func(n ast.Node) {
		if n.Kind() == extast.KindTable && l.readTable(doc, n) {
			tables++
		}
	})
	switch {
	case tables == 0:
		l.addf(name.pos, "%s has no table with the columns Prefix and Entity; check the headings, and that a |---|---| row with as many columns follows them", name.value)
	case len(l.p.Registry.Declarations) == declared && len(l.list) == faults:
		l.addf(name.pos, "the table in %s declares no prefix; put its rows straight below the |---|---| row, with no empty line between", name.value)
	}
}

// readTable reports whether the table is a registry.
func (l *loader) readTable(doc markdownFile, table ast.Node) bool {
	header := doc.cells(table.FirstChild())
	column := func(heading string) int {
		return slices.IndexFunc(header, func(cell text) bool { return names.Key(cell.value) == heading })
	}
	prefixAt, entityAt, statusAt := column("prefix"), column("entity"), column("status")
	if prefixAt < 0 || entityAt < 0 {
		return false
	}
	for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		cells := doc.cells(row)
		prefix, entity := cells[prefixAt], cells[entityAt]
		switch {
		case names.Key(prefix.value) == "": // an empty row, or a dash for an entity without a prefix
		case names.Key(entity.value) == "":
			l.addf(prefix.pos, "the prefix %q has no entity; name one in its row", prefix.value)
		default:
			retired := statusAt >= 0 && names.Key(cells[statusAt].value) == "retired"
			l.declare(entity.value, Declaration{Prefix: prefix.value, Retired: retired, Pos: prefix.pos})
		}
	}
	return true
}

type markdownFile struct {
	name       string
	content    []byte
	lineStarts []int
}

func (doc markdownFile) position(offset int) Position {
	line, _ := slices.BinarySearch(doc.lineStarts, offset+1)
	return Position{doc.name, line, offset - doc.lineStarts[line-1] + 1}
}

// cells returns the text of each cell of a row, without markup.
func (doc markdownFile) cells(row ast.Node) []text {
	var cells []text
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		var plain []byte
		var pos Position
		walkMarkdown(cell, func(n ast.Node) {
			if t, ok := n.(*ast.Text); ok {
				if plain == nil {
					pos = doc.position(t.Segment.Start)
				}
				plain = append(plain, t.Segment.Value(doc.content)...)
			}
		})
		plain = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(plain)))
		cells = append(cells, text{string(bytes.Join(bytes.Fields(plain), []byte(" "))), pos})
	}
	return cells
}

func walkMarkdown(n ast.Node, visit func(ast.Node)) {
	visit(n)
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		walkMarkdown(child, visit)
	}
}
