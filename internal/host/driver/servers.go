package driver

import (
	"github.com/idlint/idlint/internal/host/driver/tree"
	"github.com/idlint/idlint/internal/result/record"
)

// checkServers adds to others the routes of generated servers, and of the specs that the policy names.
func (r *run) checkServers(*tree.Tree, *record.Package) error { return nil }
