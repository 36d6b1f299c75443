package source

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write creates or replaces a file, whole or not at all. One that is there keeps its mode, and a link stays a link.
func Write(name string, data []byte) error {
	target, err := filepath.EvalSymlinks(name)
	if err == nil {
		return atomic.WriteFile(target, bytes.NewReader(data))
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := atomic.WriteFile(name, bytes.NewReader(data)); err != nil {
		return err
	}
	return os.Chmod(name, 0o644) // it was made as a temporary file, for its owner alone
}
