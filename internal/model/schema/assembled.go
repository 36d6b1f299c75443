package schema

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// Go code puts DDL together from constants and variables. Where a variable gives only a table's name, the statement
// is read like any other. Where it gives a column or a key's type, the statement is told of as not understood. One that
// is all variables, as in a helper that nothing here calls, is a tool and no part of the schema.

// isOpen reports whether a name in an assembled script has a piece that is known only at run time.
func isOpen(name string) bool { return strings.Contains(name, "${") }

func isOpenName(t sqltoken.Token) bool { return t.Kind != sqltoken.Literal && isOpen(t.Text) }

// mayBeJudged reports whether a token could name a column that holds an ID or a public key.
func mayBeJudged(t sqltoken.Token) bool {
	if !t.IsNamePart() {
		return false
	}
	name := fold(t.Value())
	return name == "id" || strings.HasSuffix(name, "_id") || name == "slug" || name == "handle"
}

// hides reports whether a column's definition leaves open which column it is, or a key's type.
func hides(definition sqltoken.Cursor) bool {
	return isOpenName(definition.At(0)) || mayBeJudged(definition.At(0)) && isOpenName(definition.At(1))
}

// assembled applies a statement that has open pieces, and reports whether nothing that matters is hidden by them.
func (r *reader) assembled(st *statement) bool {
	c := st.tokens
	switch {
	case c.Accept("create", "table"):
		return r.createAssembled(st, c)
	case c.Accept("alter", "table"):
		return r.alterAssembled(st, c)
	case c.Sees("drop"):
		return true
	case c.Sees("create", "unique"):
		r.doubtAssembled(c)
	}
	r.dispatch(st)
	return true
}

func (r *reader) createAssembled(st *statement, c sqltoken.Cursor) bool {
	c.Accept("if", "not", "exists")
	q := r.tableName(&c)
	body, listed := c.Group()
	items := body.Items()
	if isOpen(q.name) && !slices.ContainsFunc(items, isPlainColumn) {
		return true
	}
	understood := r.dispatch(st)
	if t := r.schema.table(q); t != nil && listed && slices.ContainsFunc(items, hides) {
		for _, column := range t.Columns {
			column.Unseen = true
		}
		t.Partial, understood = true, false
	}
	return understood
}

func isPlainColumn(item sqltoken.Cursor) bool {
	return !isOpenName(item[0]) && !isConstraint(item) && !item.Sees("like")
}

func (r *reader) alterAssembled(st *statement, c sqltoken.Cursor) bool {
	c.Accept("if", "exists")
	c.Accept("only")
	q := r.tableName(&c)
	if t := r.schema.table(q); isOpen(q.name) && (t == nil || t.file != r.File) { // elsewhere the variable is another one
		return r.alterUnknown(c.Items())
	}
	r.dispatch(st)
	return !slices.ContainsFunc(c.Items(), func(action sqltoken.Cursor) bool { return hides(definitionIn(action)) })
}

// alterUnknown reads the actions on a table whose name is open. A column that one redefines may be that of any table.
func (r *reader) alterUnknown(actions []sqltoken.Cursor) (harmless bool) {
	harmless = true
	for _, action := range actions {
		switch definition := definitionIn(action); {
		case action.Sees("add") && action.Holds("unique"):
			r.doubtAssembled(action)
		case mayBeJudged(definition.At(0)):
			harmless = false
			if !action.Sees("add") {
				r.doubtNamed(definition[:1])
			}
		}
	}
	return harmless
}

// definitionIn returns the column's name and what follows it, if an action gives a column a type or a default.
func definitionIn(action sqltoken.Cursor) sqltoken.Cursor {
	redefines := action.Holds("type") || action.Holds("default") || action.Holds("identity")
	if !action.AcceptAny("add", "modify", "change") && !(redefines && action.Accept("alter")) {
		return nil
	}
	action.Accept("column")
	action.Accept("if", "not", "exists")
	return slices.DeleteFunc(slices.Clone(action), func(t sqltoken.Token) bool { return t.Is("type") })
}
