package gosql

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
)

const (
	foreign     schema.Dialect = "other" // stands for the databases whose SQL is not read
	anyDatabase schema.Dialect = "any"   // has a walk take the branches of them all
)

// databases are those that the walks of a package have met.
type databases struct {
	named  []schema.Dialect
	tested bool // a condition asks for one
}

func (d *databases) add(dialect schema.Dialect) {
	if dialect != "" && !slices.Contains(d.named, dialect) {
		d.named = append(d.named, dialect)
	}
}

// databaseNames are found anywhere in a name, since MySQL and SQLite do not split into words.
var databaseNames = []struct {
	part    string
	dialect schema.Dialect
}{
	{"postgre", schema.Postgres}, {"pgsql", schema.Postgres}, {"mysql", schema.MySQL}, {"mariadb", schema.MySQL}, {"sqlite", schema.SQLite},
	{"cockroach", schema.Cockroach}, {"crdb", schema.Cockroach}, {"spanner", schema.Spanner},
	{"mssql", foreign}, {"sqlserver", foreign}, {"clickhouse", foreign}, {"duckdb", foreign}, {"bigquery", foreign},
}

// dialectsIn returns the databases that a name mentions.
func dialectsIn(name string) (dialects []schema.Dialect) {
	key := names.Key(name)
	for _, known := range databaseNames {
		if strings.Contains(key, known.part) {
			dialects = append(dialects, known.dialect)
		}
	}
	if (strings.Contains(key, "pg") || strings.Contains(key, "psql")) && names.Of(name).Has("pg", "pgx", "psql") {
		dialects = append(dialects, schema.Postgres)
	}
	return dialects
}

// isFor reports whether this walk is for one of some databases, or they are none.
func (w *walker) isFor(dialects []schema.Dialect) bool {
	for _, dialect := range dialects {
		w.seen.add(dialect)
	}
	return len(dialects) == 0 || w.dialect == anyDatabase || slices.Contains(dialects, w.dialect)
}

// declaredForThis goes by the name of a declaration, else by that of its type, else by that of its file.
func (w *walker) declaredForThis(d *declaration) bool {
	dialects := dialectsIn(d.name)
	if dialects == nil && d.receiver != nil {
		dialects = dialectsIn(d.receiver.Name())
	}
	if dialects == nil {
		dialects = dialectsIn(path.Base(d.file.Path))
	}
	return d.version != nil && d.name == "init" || w.isFor(dialects)
}

// maxLabel is the length of the longest string that is taken for the name of a database, and not for a text about one.
const maxLabel = 20

// labelOf returns the name by which an operand stands for something: "mysql", dialect.MySQL, &flavorMySQL, or isMySQL().
func (w *walker) labelOf(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return w.labelOf(e.X)
	case *ast.CallExpr:
		return w.labelOf(e.Fun)
	case *ast.StarExpr:
		return types.ExprString(e.X)
	case *ast.CompositeLit:
		var labels []string
		for _, element := range e.Elts {
			labels = append(labels, w.labelOf(element))
		}
		return strings.Join(labels, " ")
	}
	if t := w.Info.TypeOf(e); t != nil && syntax.IsError(t) {
		return ""
	}
	label := w.NameOf(e)
	if s, isString := w.ConstantString(e); isString && (len(s) > maxLabel || strings.Contains(s, " ")) {
		return ""
	} else if obj := w.Referent(e); isString && obj != nil && dialectsIn(s) == nil {
		label = obj.Name()
	}
	return label
}

// A truth is what is known of a condition.
type truth int

const (
	undecided truth = iota
	holds
	fails
)

func (t truth) negated() truth { return [...]truth{undecided, fails, holds}[t] }

// decide evaluates what a condition asks about the database or the direction. It executes nothing.
func (w *walker) decide(condition ast.Expr) truth {
	switch e := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		return w.decide(e.X).negated()
	case *ast.BinaryExpr:
		switch e.Op {
		case token.LOR:
			return either(w.decide(e.X), w.decide(e.Y))
		case token.LAND:
			return either(w.decide(e.X).negated(), w.decide(e.Y).negated()).negated()
		case token.EQL:
			return w.equals(e.X, e.Y)
		case token.NEQ:
			return w.equals(e.X, e.Y).negated()
		}
		return undecided
	case *ast.CallExpr: // isMySQL(db), strings.HasPrefix(driver, "mysql")
		if t := w.matches(e.Fun); t != undecided || len(e.Args) == 0 {
			return t
		}
		if _, constant := w.ConstantString(e.Args[len(e.Args)-1]); constant {
			return w.matches(e.Args[len(e.Args)-1])
		}
		return undecided
	}
	return w.matches(condition)
}

// asksForUp matches the conditions up, and direction == Up.
func (w *walker) asksForUp(condition ast.Expr) bool {
	if comparison, ok := condition.(*ast.BinaryExpr); ok && comparison.Op == token.EQL {
		condition = comparison.Y
	}
	_, negated := condition.(*ast.UnaryExpr)
	return !negated && wordsOf(w.labelOf(condition)).Has("up") && len(wordsOf(w.labelOf(condition))) <= 2
}

func either(a, b truth) truth {
	if a == b || a == holds {
		return a
	} else if b == holds {
		return b
	}
	return undecided
}

func (w *walker) equals(a, b ast.Expr) truth {
	if w.Info.Types[b].IsNil() || w.Info.Types[b].Value != nil && w.labelOf(b) == "" {
		return undecided // pgErr.Code == 7 does not ask for the database
	}
	if w.Info.Types[b].Value != nil {
		return w.matches(b)
	}
	return cmp.Or(w.matches(b), w.matches(a))
}

// matches reports whether an operand that names a database names this one. One that names the way down never matches.
func (w *walker) matches(operand ast.Expr) truth {
	label := w.labelOf(operand)
	switch dialects := dialectsIn(label); {
	case dialects != nil && w.dialect == anyDatabase:
	case dialects != nil:
		w.seen.tested = true
		if w.isFor(dialects) {
			return holds
		}
		return fails
	case isUndo(label), label == "reset", label == "drop":
		return fails
	}
	return undecided
}
