// Package source is the only code that opens the files of the repository that is checked.
// It shows them as the disk has them, or with an overlay; package gittree adds a commit's view.
// Paths are absolute unless they are called relative, and those use forward slashes.
package source

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// A Tree is one view of the files.
type Tree interface {
	// Resolve returns the path that name leads to, without links, and the type of the file there.
	Resolve(name string) (string, fs.FileMode, error)
	// Open opens a regular file.
	Open(name string) (fs.File, error)
	// ReadDir lists a directory.
	ReadDir(name string) ([]fs.DirEntry, error)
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

// Open asks for a file that does not block, which spares package os four system calls to make it one and change it back.
func (Disk) Open(name string) (fs.File, error) {
	return os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (Disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

// Memory is a file, or an entry of a directory, that a Tree holds in memory.
type Memory struct {
	*bytes.Reader
	name string
	mode fs.FileMode
}

// InMemory returns the file with a base name, a type and a content.
func InMemory(name string, mode fs.FileMode, content []byte) Memory {
	return Memory{bytes.NewReader(content), name, mode}
}

func (m Memory) Name() string               { return m.name }
func (m Memory) Mode() fs.FileMode          { return m.mode }
func (m Memory) IsDir() bool                { return m.mode.IsDir() }
func (m Memory) Stat() (fs.FileInfo, error) { return m, nil }
func (Memory) ModTime() time.Time           { return time.Time{} }
func (Memory) Sys() any                     { return nil }
func (Memory) Close() error                 { return nil }
