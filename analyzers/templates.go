package analyzers

import "github.com/idlint/idlint/analyzers/publicid"

// FindTemplates returns the files that Go code parses as templates, which takes the records of all packages.
var FindTemplates = publicid.FindTemplates
