package adopt

import (
	"fmt"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/workflow/inventory"
)

// settleSchemes allows the schemes that are in use, so that a further one fails.
//
// Setting them also holds ID columns to them. Where many columns fit none, the
// database numbers the records itself, and that is no finding for a team to work off.
func (s *drafter) settleSchemes() error {
	if s.policy.ServiceAt(".").Schemes != nil {
		return nil
	}
	columns := gather(s.result, func(pkg *record.Package) []record.Column { return pkg.Columns })
	for _, share := range inventory.Tally(s.mints(), func(m record.Mint) string { return string(m.Scheme) }) {
		s.draft.schemes = append(s.draft.schemes, share.Name)
	}
	// No scheme describes what a generator makes by hand, so a list would hold its columns to another's.
	if i := slices.Index(s.draft.schemes, string(model.HandMade)); i == 0 {
		s.draft.schemes = nil
		return nil
	} else if i > 0 {
		s.draft.schemes = slices.Delete(s.draft.schemes, i, i+1)
	}
	uuid := string(catalog.UUID)
	if !slices.Contains(s.draft.schemes, uuid) && slices.ContainsFunc(columns, func(c record.Column) bool { return c.Type == uuid }) {
		s.draft.schemes = append(s.draft.schemes, uuid)
	}
	if err := s.observe(); err != nil {
		return err
	}
	misfits := 0
	for _, f := range s.result.Findings {
		if f.Rule == "idcolumn/type" {
			misfits++
		}
	}
	if misfits*4 > len(columns) {
		s.draft.whyNoSchemes = fmt.Sprintf("%d of the %d ID columns could not hold them", misfits, len(columns))
	}
	return s.observe()
}
