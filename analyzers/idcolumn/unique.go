package idcolumn

import (
	"strings"

	"github.com/idlint/idlint/internal/suite/rule"
)

var uniqueRule = columnRule{rule.Rule{Name: "idcolumn/unique"}, judgeUnique}

func judgeUnique(v *view, c column) *fault {
	isPublicKey := strings.EqualFold(c.Name, "slug") || strings.EqualFold(c.Name, "handle")
	if !isPublicKey || c.Unique() || c.Unseen {
		return nil
	}
	if _, refers := v.schema.Reference(c.Column); refers {
		return nil
	}
	return &fault{c.DefinedAt, "is in no unique constraint or index, so two rows can share it; add one, alone or with the column that scopes it"}
}
