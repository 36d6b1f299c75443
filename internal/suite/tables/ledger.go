package tables

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
)

// ledgers are the tables in which migration tools keep their own state. Dumps include them.
var ledgers = []string{
	"goose_db_version", "schema_migrations", "schema_migration", "schema_version", "gorp_migrations", "gopg_migrations",
	"bun_migrations", "bun_migration_locks", "atlas_schema_revisions", "flyway_schema_history", "_prisma_migrations",
	"__drizzle_migrations", "databasechangelog", "databasechangeloglock",
}

var (
	ledgerName   = lazy.Regexp(`migrat|(schema|db|database)(version|history)`)
	ledgerColumn = lazy.Regexp(`^(id|num|(file)?name|description|checksum|hash|dirty|batch|success|status|date|at|(t|time)stamp|` +
		`(applied|created|executed|updated|run|ran|installed|migrated)(at|on)?|isapplied|\w*(version|migration)(id|name|number)?)$`)
)

// isLedger reports whether a table holds the state of the migrations themselves.
// A runner that is written in Go names its own as it likes, so there the columns must agree.
func isLedger(t *schema.Table) bool {
	if slices.Contains(ledgers, strings.ToLower(t.Name)) {
		return true
	}
	isVersion := func(c *schema.Column) bool { return strings.Contains(names.Key(c.Name), "version") }
	vague := strings.HasPrefix(t.Name, "${") || SameTable(t.Name, "version")
	inGo := func(c *schema.Column) bool { return c.DefinedAt.Declaration != "" || c.DefinedAt.File == "" }
	return len(t.Columns) > 0 && inGo(t.Columns[0]) &&
		(ledgerName().MatchString(names.Key(t.Name)) || vague && slices.ContainsFunc(t.Columns, isVersion)) &&
		!slices.ContainsFunc(t.Columns, func(c *schema.Column) bool { return !ledgerColumn().MatchString(names.Key(c.Name)) })
}
