package idcolumn

import (
	"fmt"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/suite/tables"
)

var collationRule = columnRule{tables.Rule{Name: "idcolumn/collation", Judge: judgeCollation, OfDatabase: true, NotForTags: true}, needsSchemes}

func judgeCollation(v *tables.View, c tables.Column) *tables.Fault {
	if v.Schema.Dialect != schema.MySQL || c.Type.Kind != schema.Text || !c.IgnoresCase() {
		return nil
	}
	owner, isID := v.Owner(c)
	formats := formatsOf(v, c, owner)
	hasOneCase := func(f idFormat) bool { return f.scheme != catalog.NanoID && f.scheme != catalog.KSUID }
	if !isID || len(formats) == 0 || slices.ContainsFunc(formats, hasOneCase) {
		return nil
	}
	collation := "the default collation"
	if c.Collation != "" && c.Collation != schema.DefaultCollation {
		collation = "the collation " + c.Collation
	}
	advice := "give it a _bin collation"
	if c.InForeignKey() { // MySQL refuses to change one end alone
		advice = "give both ends of its foreign keys one _bin collation, with those keys dropped meanwhile"
	}
	return &tables.Fault{At: c.TypedAt, Text: fmt.Sprintf(
		"has %s, which ignores case, so MySQL takes different %s for one; %s", collation, describe(formats, owner), advice)}
}
