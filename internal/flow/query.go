package flow

import (
	"go/types"
	"regexp"
	"strings"
)

// statementOf returns the SQL that a call runs and the position of its first argument, or nil.
// Any function that takes a string and then any number of values may run SQL; the text decides.
func (t *tracer) statementOf(c *call) (Value, int) {
	params := c.callee.sig.Params()
	n := params.Len()
	if !c.callee.sig.Variadic() || n < 2 || n > len(c.args)+1 || len(c.callee.roles) > 0 || c.callee.words.Has("errorf", "printf") {
		return nil, 0
	}
	values, ok := params.At(n - 1).Type().(*types.Slice)
	if !ok || !types.IsInterface(values.Elem()) || !t.class(params.At(n-2).Type()).isString {
		return nil, 0
	}
	statement := t.eval(c.args[n-2]).filter(func(s Shape) bool { return StatementVerb(s) != "" })
	if len(statement) == 0 {
		return nil, 0
	}
	return statement, n - 1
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
		d := Detail{Kind: QuerySink, Name: c.callee.Name(), Low: i + 1}
		if c.expr.Ellipsis.IsValid() {
			d.Low = Variable
		}
		t.emit(Sink{Detail: d, Value: t.eval(arg), Context: statement, Node: arg, Op: c.expr}, nil)
	}
}
