package baseline

import (
	"path/filepath"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// Write replaces a service's baseline, whole or not at all. With no rows it makes no file, but it keeps
// one that is there: git can merge an emptied file with another branch's change, and not a deleted one.
func Write(p *policy.Policy, s *policy.Service, rows Rows) error {
	file := Path(p.Root, s.Path)
	switch resolved, _, _ := p.Files.Resolve(file); {
	case !source.Holds(filepath.Dir(file), FileName):
		if len(rows) == 0 {
			return nil
		}
	case resolved != file:
		return parser{file: file}.errorf(line{}, isLink)
	}
	return source.Write(file, Format(rows, s.Path))
}
