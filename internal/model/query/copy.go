package query

import (
	"go/ast"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model"
)

// copySinks emits a sink for each value of the rows that pgx is to copy into a table:
//
//	conn.CopyFrom(ctx, table, columns, pgx.CopyFromRows([][]any{{id, trace}}))
//	pgx.CopyFromSlice(len(all), func(i int) ([]any, error) { return []any{all[i].ID, trace}, nil })
func (m *Model) copySinks(c *model.Call) {
	if c.Callee.Func == nil || !strings.HasPrefix(c.Callee.Func.Name(), "CopyFrom") || c.Recv != nil || len(c.Args) == 0 ||
		!strings.Contains(c.Callee.Symbol, "/pgx") {
		return
	}
	rows := c.Args[len(c.Args)-1]
	source, isFunc := rows.(*ast.FuncLit)
	if !isFunc {
		m.rowSinks(c, rows)
		return
	}
	for node := range ast.Preorder(source.Body) {
		if result, ok := node.(*ast.ReturnStmt); ok && len(result.Results) == 2 {
			m.rowSinks(c, result.Results[0])
		}
	}
}

func (m *Model) rowSinks(c *model.Call, rows ast.Expr) {
	lit, ok := rows.(*ast.CompositeLit)
	if !ok || m.Info.TypeOf(lit) == nil || syntax.StructOf(m.Info.TypeOf(lit)) != nil {
		m.Emit(model.Sink{Detail: model.Detail{Kind: model.ColumnSink, Name: c.Callee.Name()}, Value: m.Eval(rows), Node: rows, Op: c.Expr})
		return
	}
	for _, element := range lit.Elts {
		m.rowSinks(c, element)
	}
}

// preparedCopy is what lib/pq's CopyIn does, as a statement: tx.Prepare(pq.CopyIn("audit", "trace")).
const preparedCopy = "COPY rows FROM STDIN"

func (m *Model) isCopyIn(e ast.Expr) bool {
	callee := m.CalleeAt(e)
	return callee != nil && strings.HasPrefix(callee.Symbol, "github.com/lib/pq.CopyIn")
}
