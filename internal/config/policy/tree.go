package policy

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Tree is where files are read: the disk, or the repository as some commit has it. Paths are absolute.
type Tree interface {
	// Resolve returns the path that name leads to, without links, and the type of the file there.
	Resolve(name string) (string, fs.FileMode, error)
	// Open opens a regular file by its resolved path.
	Open(name string) (io.ReadCloser, error)
	// GoMods lists the go.mod files at and below a directory.
	GoMods(dir string) []string
}

// Disk is the Tree of the files as they are now.
type Disk struct{}

func (Disk) Resolve(name string) (string, fs.FileMode, error) {
	resolved, err := filepath.EvalSymlinks(name)
	if err != nil {
		return "", 0, err
	}
	info, err := os.Stat(resolved)
	if err != nil {
		return "", 0, err
	}
	return resolved, info.Mode().Type(), nil
}

func (Disk) Open(name string) (io.ReadCloser, error) { return os.Open(name) }

func (Disk) GoMods(dir string) []string {
	var found []string
	// A directory that cannot be read holds no module that could be used, so errors are passed over.
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && name != dir && skipped(entry.Name()):
			return filepath.SkipDir
		case entry.Name() == "go.mod":
			found = append(found, name)
		}
		return nil
	})
	return found
}

// Hidden reports whether a relative path lies below a directory that a search of the repository leaves out.
func Hidden(rel string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(rel), "/"), skipped)
}

func skipped(dir string) bool {
	return dir == "vendor" || dir == "testdata" || dir == "node_modules" || len(dir) > 1 && dir[0] == '.' || strings.HasPrefix(dir, "_")
}

// ErrNotText is the error of [ReadText] for a binary file, whose content it returns all the same.
var ErrNotText = errors.New("it is not UTF-8 text; save it as UTF-8")

// ReadText returns a regular file's text as UTF-8 with LF line ends, without a byte order mark.
// Its errors name no file, and give a cure where there is one.
func ReadText(tree Tree, name string, limit int) ([]byte, error) {
	resolved, mode, err := tree.Resolve(name)
	if err != nil {
		return nil, cause(err)
	}
	if !mode.IsRegular() {
		return nil, errors.New("it is not a regular file; put one in its place")
	}
	file, err := tree.Open(resolved)
	if err != nil {
		return nil, cause(err)
	}
	raw, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, cause(err)
	}
	if len(raw) > limit {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB; split it", limit>>20)
	}
	content, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil || bytes.IndexByte(content, 0) >= 0 {
		err = ErrNotText
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n")), err
}

// cause drops the operation and the path from a file system error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Inside reports whether the absolute path name is dir or lies below it.
func Inside(name, dir string) bool {
	rel, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(rel)
}
