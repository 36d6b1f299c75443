package gittree

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
)

// A Commit is a [source.Tree]: the repository's files as one commit has them, under their usual
// absolute paths. What lies outside the repository, or is ignored by git, is read from the disk.
type Commit struct {
	root     string
	entries  map[string]*entry        // by relative path
	known    map[string]bool          // the files and directories of the working tree that git does not ignore
	listings map[string][]fs.DirEntry // by relative directory
	readers  []*Blobs
}

type entry struct {
	mode, id string
	blobs    *Blobs
}

// The modes of git's tree entries, other than those of regular files.
const (
	modeDir       = "040000"
	modeLink      = "120000"
	modeSubmodule = "160000"
)

var fileTypes = map[string]fs.FileMode{modeDir: fs.ModeDir, modeLink: fs.ModeSymlink, modeSubmodule: fs.ModeDir}

const maxLinks = 40

// At returns the tree of a commit, which the caller must close.
func (r *Repository) At(id string) (*Commit, error) {
	files, err := r.Files()
	if err != nil {
		return nil, err
	}
	c := &Commit{root: r.Root, entries: map[string]*entry{}, known: map[string]bool{}, listings: map[string][]fs.DirEntry{}}
	for _, file := range files {
		for name := path.Clean(file); !c.known[name]; name = path.Dir(name) {
			c.known[name] = true
		}
	}
	return c, c.mount(".", id)
}

// mount adds the entries of the commit id, of the repository or submodule in dir.
func (c *Commit) mount(dir, id string) error {
	blobs := &Blobs{dir: c.abs(dir)}
	out, err := git(blobs.dir, "ls-tree", "-r", "-t", "-z", "--full-tree", id)
	if err != nil {
		return err
	}
	c.readers = append(c.readers, blobs)
	c.entries[dir] = &entry{mode: modeDir}
	for _, record := range records(out) {
		about, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) == 3 {
			name = path.Join(dir, name)
			c.entries[name] = &entry{fields[0], fields[2], blobs}
			listed := source.InMemory(path.Base(name), fileTypes[fields[0]], nil)
			c.listings[path.Dir(name)] = append(c.listings[path.Dir(name)], fs.FileInfoToDirEntry(listed))
		}
	}
	return nil
}

// Close ends the git processes that reading has started.
func (c *Commit) Close() error {
	return errors.Join(lists.Map(c.readers, (*Blobs).Close)...)
}

func (c *Commit) abs(rel string) string { return filepath.Join(c.root, filepath.FromSlash(rel)) }

// Files lists the commit's files and links, sorted and relative to the repository's root.
func (c *Commit) Files() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.entries)), func(name string) bool {
		return c.entries[name].mode == modeDir || c.entries[name].mode == modeSubmodule
	})
}

// Has reports whether the commit has a file or directory at a relative path.
func (c *Commit) Has(rel string) bool { return c.entries[rel] != nil }

func (c *Commit) Resolve(name string) (string, fs.FileMode, error) {
	for range maxLinks {
		rel, inside := source.Rel(c.root, name)
		if !inside {
			return source.Disk{}.Resolve(name)
		}
		at, rest, err := c.walk(rel)
		switch e := c.entries[at]; {
		case err != nil:
			return "", 0, err
		case e == nil && (c.known[at] || c.known[rel]):
			return "", 0, fs.ErrNotExist
		case e == nil:
			return source.Disk{}.Resolve(name)
		case e.mode == modeDir || e.mode == modeSubmodule:
			return name, fs.ModeDir, nil
		case e.mode != modeLink:
			return name, 0, nil
		default:
			target, err := e.blobs.Read(e.id)
			if err != nil {
				return "", 0, err
			}
			name = filepath.FromSlash(string(target))
			if !filepath.IsAbs(name) {
				name = filepath.Join(c.abs(path.Dir(at)), name)
			}
			name = filepath.Join(name, rest)
		}
	}
	return "", 0, errors.New("too many links")
}

// walk goes down a relative path, and stops at its end, at a link, or at what the commit lacks.
func (c *Commit) walk(rel string) (at, rest string, err error) {
	for at, rest = ".", rel; rest != ""; {
		if e := c.entries[at]; e.mode == modeSubmodule {
			if err := c.mount(at, e.id); err != nil {
				return "", "", fmt.Errorf("the submodule %s lacks the commit %s; run git fetch in it", at, e.id)
			}
		}
		var element string
		element, rest, _ = strings.Cut(rest, "/")
		at = path.Join(at, element)
		if e := c.entries[at]; e == nil || e.mode == modeLink {
			break
		}
	}
	return at, rest, nil
}

func (c *Commit) Open(name string) (fs.File, error) {
	rel, inside := source.Rel(c.root, name)
	e := c.entries[rel]
	if !inside || e == nil {
		return source.Disk{}.Open(name)
	}
	content, err := e.blobs.Read(e.id)
	return source.InMemory(path.Base(rel), 0, content), err
}

func (c *Commit) ReadDir(name string) ([]fs.DirEntry, error) {
	rel, inside := source.Rel(c.root, name)
	if !inside || c.entries[rel] == nil {
		return source.Disk{}.ReadDir(name)
	}
	return c.listings[rel], nil
}
