package adopt

import (
	"fmt"
	"slices"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/workflow/inventory"
)

// reviseSchemes allows the schemes that are in use, so that a further one fails.
//
// Setting them also holds ID columns to them. Where many columns fit none, the
// database numbers the records itself, and that is no finding for a team to work off.
func (s *drafter) reviseSchemes() error {
	columns := lists.Gather(s.result.Packages, func(pkg *record.Package) []record.Column { return pkg.Columns })
	s.schemesByUse = schemesInUse(s.mints(), columns)
	s.draft.schemes, s.draft.whyNoSchemes = slices.Sorted(slices.Values(s.schemesByUse)), "" // another order is not worth a run
	if len(s.draft.schemes) == 0 || len(columns) == 0 {
		return nil
	}
	misfits, err := s.countMisfits()
	if misfits*4 > len(columns) {
		s.draft.whyNoSchemes = fmt.Sprintf("%d of the %d ID columns could not hold them", misfits, len(columns))
	}
	return err
}

// schemesInUse returns the most used first.
func schemesInUse(mints []record.Mint, columns []record.Column) (schemes []string) {
	for i, share := range inventory.Tally(mints, func(m record.Mint) string { return string(m.Scheme) }) {
		if share.Name != string(model.HandMade) {
			schemes = append(schemes, share.Name)
		} else if i == 0 {
			return nil // no scheme describes what a generator makes by hand, so a list would hold its columns to another's
		}
	}
	uuid := string(catalog.UUID)
	if !slices.Contains(schemes, uuid) && slices.ContainsFunc(columns, func(c record.Column) bool { return c.Type == uuid }) {
		schemes = append(schemes, uuid)
	}
	return schemes
}

// countMisfits returns how many ID columns could hold none of the draft's schemes. The last run's records are enough to tell.
func (s *drafter) countMisfits() (misfits int, err error) {
	pol, err := s.load(s.draft)
	if err != nil {
		return 0, err
	}
	var migrations []string
	for _, file := range s.sqlFiles {
		if analyzers.IsMigration(pol, file) {
			migrations = append(migrations, file)
		}
	}
	checked, err := analyzers.CheckSchemas(pol, migrations, lists.Gather(s.result.Packages, func(pkg *record.Package) []string { return pkg.Schemas }))
	for _, f := range checked.Findings {
		if f.Rule == "idcolumn/type" {
			misfits++
		}
	}
	return misfits, err
}
