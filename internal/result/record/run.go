package record

import (
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/result/finding"
)

// A Run is what a run found. With Errors it is incomplete.
type Run struct {
	Findings []finding.Finding // judged, and sorted by place
	Packages []*Package        // those asked for, by directory, and then the other files
	// Nested lists the policy files, absolute, that govern directories which the patterns match
	// and which this run therefore left to a run of their own.
	Nested []string
	Errors []source.Problem
	// Analysed lists the directories of the packages whose results did not come from the cache.
	Analysed []string
}
