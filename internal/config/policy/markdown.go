package policy

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/names"
)

// readTables declares the rows of every table that has the columns Prefix and Entity.
func (l *loader) readTables(file string, content []byte, name text) {
	doc, ok := l.prepareMarkdown(file, string(content))
	if !ok {
		return
	}
	// Only blocks are parsed here, and then only the cells that matter, so prose costs next to nothing.
	blocks := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	)
	declared, faults, tables := len(l.p.Registry.Declarations), len(l.list), 0
	walkMarkdown(blocks.Parse(mdtext.NewReader(doc.content)), func(n ast.Node) {
		if n.Kind() == extast.KindTable && l.readTable(doc, n) {
			tables++
		}
	})
	switch {
	case tables == 0:
		l.addf(name.pos, "%s has no table with the columns Prefix and Entity; check the headings, and that a |---|---| row with as many columns follows them", name.value)
	case len(l.p.Registry.Declarations) == declared && len(l.list) == faults:
		l.addf(name.pos, "the table in %s declares no prefix; put a row straight below the |---|---| row, or take the file off the list until it has one", name.value)
	}
}

// readTable reports whether the table is a registry.
func (l *loader) readTable(doc *markdownFile, table ast.Node) bool {
	header := cellsOf(table.FirstChild())
	column := func(heading string) int {
		return slices.IndexFunc(header, func(cell ast.Node) bool { return names.Key(doc.plain(cell)) == heading })
	}
	prefixAt, entityAt, statusAt := column("prefix"), column("entity"), column("status")
	if prefixAt < 0 || entityAt < 0 {
		return false
	}
	for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		cells := cellsOf(row)
		prefixes, entity := doc.plain(cells[prefixAt]), doc.plain(cells[entityAt])
		switch key := names.Key(prefixes); {
		case key == "" || strings.EqualFold(prefixes, "n/a"): // an empty row, or an entity without a prefix
		case key == "prefix" && names.Key(entity) == "entity": // the heading again
		case len(entity) > maxMarkdownCell:
			l.addf(doc.position(cells[entityAt]), "the entity's cell is longer than %d bytes; put notes in a column of their own", maxMarkdownCell)
		case names.Key(entity) != "":
			retired := statusAt >= 0 && saysRetired(doc.plain(cells[statusAt]))
			l.declareCell(entity, prefixes, doc.struck(cells[prefixAt]), Declaration{Retired: retired, Pos: doc.position(cells[prefixAt])})
		case strings.Contains(prefixes, " ") || strings.HasPrefix(doc.source(cells[prefixAt]), "**"): // a subheading, or prose below the table
		default:
			l.addf(doc.position(cells[prefixAt]), "the prefix %q has no entity; name one in its row", prefixes)
		}
	}
	return true
}

// declareCell declares the prefixes of one cell, which commas separate. Those that are struck through are retired.
func (l *loader) declareCell(entity, prefixes string, struck []string, row Declaration) {
	for prefix := range strings.SplitSeq(prefixes, ",") {
		d := row
		d.Prefix = strings.TrimSpace(prefix)
		d.Retired = d.Retired || slices.Contains(struck, d.Prefix)
		if strings.Contains(d.Prefix, " ") {
			l.addf(d.Pos, "%q is more than a prefix; put commas between prefixes, and notes in a column of their own", d.Prefix)
		}
		l.declare(entity, d)
	}
}

var (
	retiredWord = lazy.Regexp(`(?i)\bretired\b`)
	notYet      = lazy.Regexp(`(?i)\b(not( yet)?|to be|will be|un|non)[ -]retired\b`)
)

// saysRetired reports whether a status is like "Retired (2025)" or "retired, use inv", and not like "to be retired".
func saysRetired(status string) bool {
	return retiredWord().MatchString(notYet().ReplaceAllString(status, ""))
}

func cellsOf(row ast.Node) []ast.Node {
	var cells []ast.Node
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		cells = append(cells, cell)
	}
	return cells
}

func walkMarkdown(n ast.Node, visit func(ast.Node)) {
	visit(n)
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		walkMarkdown(child, visit)
	}
}
