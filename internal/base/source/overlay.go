package source

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// An Overlay is the disk with some files given another content, by their paths without links.
// A nil content stands for a file that is gone. The directories of new files need not exist.
type Overlay map[string][]byte

// NewOverlay returns the overlay of some files, which the caller must not change afterwards.
func NewOverlay(files map[string][]byte) Overlay { return files }

// Files returns what the overlay was made of.
func (o Overlay) Files() map[string][]byte { return o }

// Touches reports whether the overlay has the file name, or a file below the directory name.
func (o Overlay) Touches(name string) bool {
	for file := range o {
		if Inside(file, name) {
			return true
		}
	}
	return false
}

func (o Overlay) Resolve(name string) (string, fs.FileMode, error) {
	if content, ok := o[name]; ok && content == nil {
		return "", 0, fs.ErrNotExist
	} else if ok {
		return name, 0, nil
	}
	resolved, mode, err := Disk{}.Resolve(name)
	if err != nil && o.Touches(name) {
		return name, fs.ModeDir, nil
	}
	return resolved, mode, err
}

func (o Overlay) Open(name string) (fs.File, error) {
	if content, ok := o[name]; ok && content == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	} else if ok {
		return InMemory(filepath.Base(name), 0, content), nil
	}
	return Disk{}.Open(name)
}

func (o Overlay) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := Disk{}.ReadDir(dir)
	for file, content := range o {
		rel, inside := strings.CutPrefix(file, dir+string(filepath.Separator))
		name, _, deeper := strings.Cut(rel, string(filepath.Separator))
		if !inside || deeper && content == nil {
			continue
		}
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
		if _, mode, gone := o.Resolve(filepath.Join(dir, name)); gone == nil {
			entries, err = append(entries, fs.FileInfoToDirEntry(InMemory(name, mode, nil))), nil
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}
