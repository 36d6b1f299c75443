package tables

import (
	"slices"
	"strings"
	"unicode"

	"github.com/idlint/idlint/internal/model/schema"
)

// A history is a series of numbered migrations, with the schema that it leaves.
type history struct {
	scripts []schema.Script
	view    *View
	dialect schema.Dialect // as in [series]
	// outdated are the files that a dump has left behind, so that nothing is reported in them.
	outdated map[string]bool
}

// compare notes the files that a dump has left behind: those up to the last that defines one of its columns. Any later one is new.
func (h *history) compare(dump *View, dialect schema.Dialect) {
	if h.outdated != nil || !h.isLeftBehindBy(dump, dialect) {
		return
	}
	h.outdated = map[string]bool{}
	for _, c := range h.view.columns() {
		if t := dump.tablesByName.find(c.Table.Name); t != nil && t.Column(c.Name) != nil {
			h.outdated[c.DefinedAt.File] = true
		}
	}
	reached := false
	for _, script := range slices.Backward(h.scripts) {
		reached = reached || h.outdated[script.File]
		h.outdated[script.File] = reached
	}
}

// isLeftBehindBy reports whether a dump shows that the migrations are no longer kept up. That is so if it has most of their tables,
// three at least, each with a column that no migration names. A dump that only lags behind them has no such column.
func (h *history) isLeftBehindBy(dump *View, dialect schema.Dialect) bool {
	if dialect != h.dialect && dialect != "" && h.dialect != "" {
		return false
	}
	var words map[string]bool
	isNew := func(c *schema.Column) bool {
		if words == nil {
			words = wordsIn(h.scripts)
		}
		return !words[strings.ToLower(c.Name)]
	}
	ahead := 0
	for _, old := range h.view.tables {
		if t := dump.tablesByName.find(old.Name); t != nil {
			added := slices.DeleteFunc(slices.Clone(t.Columns), func(c *schema.Column) bool { return old.Column(c.Name) != nil })
			if kept := len(t.Columns) - len(added); 2*kept > len(old.Columns) && !old.Partial && slices.ContainsFunc(added, isNew) {
				ahead++
			}
		}
	}
	return ahead >= 3 && 2*ahead > len(h.view.tables)
}

func wordsIn(scripts []schema.Script) map[string]bool {
	words := map[string]bool{}
	for _, script := range scripts {
		for word := range strings.FieldsFuncSeq(script.Text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			words[strings.ToLower(word)] = true
		}
	}
	return words
}
