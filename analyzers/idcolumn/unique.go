package idcolumn

import (
	"strings"

	"github.com/idlint/idlint/internal/suite/tables"
)

var uniqueRule = columnRule{Rule: tables.Rule{Name: "idcolumn/unique", Judge: judgeUnique, OfDatabase: true, Lack: true}}

func judgeUnique(v *tables.View, c tables.Column) *tables.Fault {
	isPublicKey := strings.EqualFold(c.Name, "slug") || strings.EqualFold(c.Name, "handle")
	if !isPublicKey || c.Unique() || c.Unseen {
		return nil
	}
	if _, refers := v.Schema.Reference(c.Column); refers {
		return nil
	}
	const text = "is in no unique constraint or index, so two rows can share it; add one, alone or with the column that scopes it"
	return &tables.Fault{At: c.DefinedAt, Text: text}
}
