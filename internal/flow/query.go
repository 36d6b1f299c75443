package flow

import (
	"go/ast"
	"go/types"
	"regexp"
	"strings"
)

// statementOf returns the SQL that a call runs and the position of its first argument, or nil. Any function
// that takes any number of values may run SQL, given before them or to prepare its receiver; the text decides.
func (t *tracer) statementOf(c *call) (Value, int) {
	params := c.callee.sig.Params()
	first := params.Len() - 1
	if !c.callee.sig.Variadic() || first > len(c.args) || len(c.callee.roles) > 0 || c.callee.words.Has("errorf", "printf") {
		return nil, 0
	}
	if values, ok := params.At(first).Type().(*types.Slice); !ok || !types.IsInterface(values.Elem()) {
		return nil, 0
	}
	var text Value
	if first > 0 && t.class(params.At(first-1).Type()).isString {
		text = t.eval(c.args[first-1])
	} else if c.recv != nil && c.callee.words.Has("exec", "query") {
		for _, origin := range t.origins(c.recv, 2) {
			if prepare, ok := origin.(*ast.CallExpr); ok && len(prepare.Args) > 0 {
				text = union(text, t.eval(prepare.Args[len(prepare.Args)-1]))
			}
		}
	}
	if text = text.filter(func(s Shape) bool { return StatementVerb(s) != "" }); len(text) == 0 {
		return nil, 0
	}
	return text, first
}

// sqlStatement matches after any comments and common table expressions.
var sqlStatement = regexp.MustCompile(`(?is)^\s*(?:--[^\n]*\n\s*)*(?:with\s.*\)\s*)?` +
	`(?:((?:insert|replace)\s+(?:\w+\s+){0,2}into\s)|(update\s.*?\sset\s)|(select|delete)\s)`)

// StatementVerb returns insert, update, select or delete for the text of an SQL statement that does so, else "".
func StatementVerb(statement Shape) string {
	match := sqlStatement.FindStringSubmatch(statement.Outline())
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

func (t *tracer) querySinks(c *call) {
	statement, first := t.statementOf(c)
	if statement == nil {
		return
	}
	for i, arg := range c.args[first:] {
		d := Detail{Kind: QuerySink, Name: c.callee.Name(), Position: i + 1}
		if c.expr.Ellipsis.IsValid() {
			d.Position = Variable
		}
		t.emit(Sink{Detail: d, Value: t.eval(arg), Context: statement, Node: arg, Op: c.expr}, nil)
	}
}
