package source

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// An Overlay is the disk with some files given another content. The zero Overlay changes nothing.
type Overlay struct {
	files map[string][]byte
	dirs  map[string]*overlaidDir // each that lies above one of files
}

type overlaidDir struct {
	names  map[string]bool // of its entries that are, or lead to, one of the overlay's files
	filled bool            // some file below it has a content, so it exists even if the disk lacks it
}

// NewOverlay returns the overlay of some files, by their paths without links, which the caller must not change afterwards.
// A nil content stands for a file that is gone. The directories of new files need not exist.
func NewOverlay(files map[string][]byte) Overlay {
	o := Overlay{files, map[string]*overlaidDir{}}
	for file, content := range files {
		for name, parent := file, filepath.Dir(file); parent != name; name, parent = parent, filepath.Dir(parent) {
			if o.dirs[parent] == nil {
				o.dirs[parent] = &overlaidDir{names: map[string]bool{}}
			}
			o.dirs[parent].names[filepath.Base(name)] = true
			o.dirs[parent].filled = o.dirs[parent].filled || content != nil
		}
	}
	return o
}

// Files returns what the overlay was made of.
func (o Overlay) Files() map[string][]byte { return o.files }

// Touches reports whether the overlay has the file name, or a file below the directory name.
func (o Overlay) Touches(name string) bool {
	_, isFile := o.files[name]
	return isFile || o.dirs[name] != nil
}

func (o Overlay) Resolve(name string) (string, fs.FileMode, error) {
	content, isFile := o.files[name]
	if content != nil {
		return name, 0, nil
	}
	resolved, mode, err := Disk{}.Resolve(name)
	switch dir := o.dirs[name]; {
	case dir != nil && dir.filled && (err != nil || isFile):
		return name, fs.ModeDir, nil
	case isFile:
		return "", 0, fs.ErrNotExist
	}
	return resolved, mode, err
}

func (o Overlay) Open(name string) (fs.File, error) {
	if content, ok := o.files[name]; ok && content == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	} else if ok {
		return InMemory(filepath.Base(name), 0, content), nil
	}
	return Disk{}.Open(name)
}

func (o Overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := Disk{}.ReadDir(name)
	dir := o.dirs[name]
	if dir == nil {
		return entries, err
	}
	if dir.filled {
		err = nil
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return dir.names[e.Name()] })
	for entry := range dir.names {
		if _, mode, gone := o.Resolve(filepath.Join(name, entry)); gone == nil {
			entries = append(entries, fs.FileInfoToDirEntry(InMemory(entry, mode, nil)))
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}
