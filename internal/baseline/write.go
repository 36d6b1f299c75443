package baseline

import (
	"bytes"
	"errors"
	"io/fs"
	"os"

	"github.com/natefinch/atomic"

	"github.com/idlint/idlint/internal/policy"
)

// Write replaces a service's baseline, whole or not at all. With no rows it makes no file, but it keeps
// one that is there: git can merge an emptied file with another branch's change, and not a deleted one.
func Write(p *policy.Policy, s *policy.Service, rows Rows) error {
	file := Path(p.Root, s.Path)
	_, err := os.Lstat(file)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew && len(rows) == 0 {
		return nil
	}
	if err := atomic.WriteFile(file, bytes.NewReader(Format(rows, s.Path))); err != nil || !isNew {
		return err
	}
	return os.Chmod(file, 0o644) // it was made as a temporary file, for its owner alone
}
