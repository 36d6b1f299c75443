package analyzers

import (
	"github.com/idlint/idlint/analyzers/idcolumn"
	"github.com/idlint/idlint/analyzers/opaqueid"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
	"github.com/idlint/idlint/internal/suite/tables"
)

// IsMigration reports whether [CheckSchemas] reads the file at a relative path.
func IsMigration(pol *policy.Policy, path string) bool { return idcolumn.IsMigration(pol, path) }

// CheckSchemas checks the columns that the migrations at sorted relative paths and the
// packages' Schemas declare together. The result depends on nothing else but the policy.
func CheckSchemas(pol *policy.Policy, paths, schemas []string) (*record.Package, error) {
	pass := &rule.FilePass{Policy: pol, Paths: paths, Result: &record.Package{}}
	return pass.Result, tables.Check(pass, schemas, append(idcolumn.Columns(), opaqueid.StoredColumn))
}
