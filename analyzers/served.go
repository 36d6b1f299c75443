package analyzers

import (
	"github.com/idlint/idlint/analyzers/publicid"
	"github.com/idlint/idlint/internal/model/route/spec"
)

// Served is what [CheckServed] reads.
type Served = publicid.Served

// CheckServed checks the routes of generated servers and specs, which takes the records of all packages.
var CheckServed = publicid.CheckServed

// Mounted is what [LinkMounts] finds.
type Mounted = publicid.Mounted

// LinkMounts judges routes again, with the mounts that other packages make for their routers.
var LinkMounts = publicid.LinkMounts

// MayBeSpec reports whether the file at a relative path could describe routes, and so hold directives.
func MayBeSpec(path string) bool { return spec.MayBe(path) }
