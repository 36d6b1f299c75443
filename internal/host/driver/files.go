package driver

import (
	"context"
	"slices"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/result/record"
)

// checkOtherFiles checks the files that are not Go. It always returns a result.
func (r *run) checkOtherFiles(ctx context.Context, files []string) (*record.Package, error) {
	ignored := remembered(ctx, r, "ignored", func() []string { return r.buildOutput(files) })
	files = slices.DeleteFunc(slices.Clone(files), func(rel string) bool {
		_, found := slices.BinarySearch(ignored, rel)
		return found
	})
	checked, err := cached(r, "an SQL or template file", files, nil, func() (*record.Package, error) { return analyzers.CheckFiles(r.Policy, files) })
	checked.Files = append(checked.Files, leftOut("", ignored, "ignored by git").Files...)
	return checked, err
}
