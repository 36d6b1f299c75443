package schema

import (
	"slices"
	"strings"
)

// Go code puts DDL together from constants and variables. Where a variable gives only a table's name, the statement
// is read like any other. Where it gives a column or a key's type, the statement is told of as not understood. One that
// is all variables, as in a helper that nothing here calls, is a tool and no part of the schema.

// isOpen reports whether a name in an assembled script has a piece that is known only at run time.
func isOpen(name string) bool { return strings.Contains(name, "${") }

func (t token) isOpen() bool { return t.kind != literal && isOpen(t.text) }

// mayBeJudged reports whether a token could name a column that holds an ID or a public key.
func (t token) mayBeJudged() bool {
	if !t.isNamePart() {
		return false
	}
	name := fold(t.value())
	return name == "id" || strings.HasSuffix(name, "_id") || name == "slug" || name == "handle"
}

// hides reports whether a column's definition leaves open which column it is, or a key's type.
func hides(definition cursor) bool {
	return definition.at(0).isOpen() || definition.at(0).mayBeJudged() && definition.at(1).isOpen()
}

// assembled applies a statement that has open pieces, and reports whether nothing that matters is hidden by them.
func (r *reader) assembled(st *statement) bool {
	c := st.tokens
	switch {
	case c.accept("create", "table"):
		return r.createAssembled(st, c)
	case c.accept("alter", "table"):
		return r.alterAssembled(st, c)
	case c.sees("drop"):
		return true
	case c.sees("create", "unique"):
		r.doubtAssembled(c)
	}
	r.dispatch(st)
	return true
}

func (r *reader) createAssembled(st *statement, c cursor) bool {
	c.accept("if", "not", "exists")
	q := r.tableName(&c)
	body, listed := c.group()
	items := body.items()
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

func isPlainColumn(item cursor) bool {
	return !item[0].isOpen() && !isConstraint(item) && !item.sees("like")
}

func (r *reader) alterAssembled(st *statement, c cursor) bool {
	c.accept("if", "exists")
	c.accept("only")
	q := r.tableName(&c)
	if t := r.schema.table(q); isOpen(q.name) && (t == nil || t.file != r.File) { // elsewhere the variable is another one
		return r.alterUnknown(c.items())
	}
	r.dispatch(st)
	return !slices.ContainsFunc(c.items(), func(action cursor) bool { return hides(definitionIn(action)) })
}

// alterUnknown reads the actions on a table whose name is open. A column that one redefines may be that of any table.
func (r *reader) alterUnknown(actions []cursor) (harmless bool) {
	harmless = true
	for _, action := range actions {
		switch definition := definitionIn(action); {
		case action.sees("add") && action.holds("unique"):
			r.doubtAssembled(action)
		case definition.at(0).mayBeJudged():
			if harmless = false; !action.sees("add") {
				r.doubtNamed(definition[:1])
			}
		}
	}
	return harmless
}

// definitionIn returns the column's name and what follows it, if an action gives a column a type or a default.
func definitionIn(action cursor) cursor {
	redefines := action.holds("type") || action.holds("default") || action.holds("identity")
	if !action.acceptAny("add", "modify", "change") && !(redefines && action.accept("alter")) {
		return nil
	}
	action.accept("column")
	action.accept("if", "not", "exists")
	return slices.DeleteFunc(slices.Clone(action), func(t token) bool { return t.is("type") })
}
