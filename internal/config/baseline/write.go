package baseline

import (
	"errors"
	"io/fs"
	"os"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/wholefile"
)

// Write replaces a service's baseline, whole or not at all. With no rows it makes no file, but it keeps
// one that is there: git can merge an emptied file with another branch's change, and not a deleted one.
func Write(p *policy.Policy, s *policy.Service, rows Rows) error {
	file := Path(p.Root, s.Path)
	switch info, err := os.Lstat(file); {
	case errors.Is(err, fs.ErrNotExist) && len(rows) == 0:
		return nil
	case err == nil && info.Mode()&fs.ModeSymlink != 0:
		return parser{file: file}.errorf(line{}, isLink)
	}
	return wholefile.Write(file, Format(rows, s.Path))
}
