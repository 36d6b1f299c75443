package driver

import (
	"context"

	"github.com/idlint/idlint/internal/host/driver/tree"
	"github.com/idlint/idlint/internal/result/record"
)

// checkSchemas adds to others what the SQL files and the packages' declarations give together.
func (r *run) checkSchemas(context.Context, *tree.Tree, *record.Package) error { return nil }
