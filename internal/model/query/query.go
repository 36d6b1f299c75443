// Package query finds the values that Go code hands to a database: as arguments of SQL, or in tagged fields.
package query

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// A Model gives queries their meaning in one package.
type Model struct {
	*model.Package
	writes map[types.Object]string // of generatedWrites
}

// StatementOf returns the SQL that a call runs and the position of its first argument, or nil. Any function
// that takes any number of values may run SQL, given before them or to prepare its receiver; the text decides.
//
//	db.Exec("INSERT INTO a VALUES ($1)", v)
//	stmt, _ := db.Prepare("INSERT INTO a VALUES ($1)"); stmt.Exec(v)
func (m *Model) StatementOf(c *model.Call) (value.Value, int) {
	params := c.Callee.Sig.Params()
	first := params.Len() - 1
	if !c.Callee.Sig.Variadic() || first > len(c.Args) || len(c.Callee.Roles) > 0 || c.Callee.Words.Has("errorf", "printf") {
		return nil, 0
	}
	if values, ok := params.At(first).Type().(*types.Slice); !ok || !types.IsInterface(values.Elem()) {
		return nil, 0
	}
	var text value.Value
	if first > 0 && m.Class(params.At(first-1).Type()).IsString {
		text = m.Eval(c.Args[first-1])
	} else if c.Recv != nil && c.Callee.Words.Has("exec", "query") {
		for _, origin := range m.Origins(c.Recv, 2) {
			prepare, ok := origin.(*ast.CallExpr)
			if !ok || len(prepare.Args) == 0 {
				continue
			}
			if statement := prepare.Args[len(prepare.Args)-1]; m.isCopyIn(statement) {
				text = value.Union(text, value.Of(value.Part{Kind: value.Text, Text: preparedCopy}))
			} else {
				text = value.Union(text, m.Eval(statement))
			}
		}
	}
	text = text.Filter(func(s value.Shape) bool { return Verb(s) != "" })
	if len(text) == 0 {
		return nil, 0
	}
	return text, first
}

// sqlStatement matches after any comments and common table expressions.
var sqlStatement = lazy.Regexp(`(?is)^\s*(?:(?:--[^\n]*\n|/\*.*?\*/)\s*)*(?:with\s.*\)\s*)?` +
	`(?:((?:insert|replace|upsert)\s+(?:\w+\s+){0,2}into\s|copy\s.*\sfrom\s+stdin)|(update\s.*?\sset\s)|(select|delete|merge)\s)`)

// sqlWrite matches a statement that writes, wherever it stands: WITH a AS (INSERT INTO …) SELECT ….
var sqlWrite = lazy.Regexp(`(?is)(?:^|[()\n;]|\*/)\s*` +
	`(?:(?:insert|replace|upsert|merge)\s+(?:\w+\s+){0,2}into\s|update\s.*?\sset\s|copy\s.*\sfrom\s+stdin)`)

// Writes reports whether a statement, or a part of it, inserts or updates rows.
func Writes(statement value.Shape) bool { return writes(statement.Outline()) }

func writes(statement string) bool { return sqlWrite().MatchString(statement) }

// Verb returns the main verb of a statement in lower case, or "" if it is no SQL.
func Verb(statement value.Shape) string {
	match := sqlStatement().FindStringSubmatch(statement.Outline())
	switch {
	case match == nil:
		return ""
	case match[1] != "":
		return "insert"
	case match[2] != "":
		return "update"
	}
	return strings.ToLower(match[3])
}

// CallSinks emits a sink for each argument of the SQL that a call runs, or of a query of sqlc that writes.
func (m *Model) CallSinks(c *model.Call) {
	m.copySinks(c)
	if query := m.writtenBy(c.Callee.Func, c.Callee.Summary); query != "" {
		for _, arg := range c.Args {
			if m.mayHoldRequestID(m.Info.TypeOf(arg)) {
				m.Emit(model.Sink{Detail: model.Detail{Kind: model.ColumnSink, Name: query}, Value: m.Eval(arg), Node: arg, Op: c.Expr})
			}
		}
	}
	statement, first := m.StatementOf(c)
	if statement == nil {
		return
	}
	for i, arg := range c.Args[first:] {
		d := model.Detail{Kind: model.QuerySink, Name: c.Callee.Name(), Position: i + 1}
		if c.Expr.Ellipsis.IsValid() {
			d.Position = model.Variable
		}
		m.Emit(model.Sink{Detail: d, Value: m.Eval(arg), Context: statement, Node: arg, Op: c.Expr})
	}
}

// FieldSink emits the sink for a text field that a tag ties to a column, as `db:"trace"` does, or that a query of sqlc writes.
func (m *Model) FieldSink(a flow.Assignment) {
	if !m.mayHoldRequestID(a.Field.Type()) {
		return
	}
	class, field := m.Class(a.Field.Type()), a.Field.Origin()
	_, tag := syntax.FieldDeclaration(a.Field, a.Holder)
	if (class.IsString || class.RequestID != "") && hasDatabaseTag(tag) || m.writtenBy(field, m.ImportSummary(field)) != "" {
		d := model.Detail{Kind: model.ColumnSink, Name: a.QualifiedName(), Form: flow.FieldForm}
		m.Emit(model.Sink{Detail: d, Value: a.Value(), Node: a.Expr})
	}
}

// mayHoldRequestID is true of text, a list of it, and what wraps it: sql.NullString, pgtype.Text.
func (m *Model) mayHoldRequestID(t types.Type) bool {
	if t == nil {
		return false
	}
	class := m.Class(syntax.ElementOf(t))
	return class.IsString || class.RequestID != "" || class.Held != nil
}

func hasDatabaseTag(tag reflect.StructTag) bool {
	return tag != "" && slices.ContainsFunc(catalog.DatabaseTags, func(key string) bool {
		val, ok := tag.Lookup(key)
		return ok && val != "-"
	})
}
