package gittree

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
)

// Ignored returns those of the files, relative to dir, that git ignores and does not track.
// It returns none if git cannot tell, or if dir itself is ignored and so no part of the checkout.
// It also reports whether the repository's own .gitignore files say so of each, whatever the user's settings.
func Ignored(dir string, files []string) (ignored []string, byRepository bool) {
	// To tell whether a file is tracked, git goes through its whole index. So it is asked only of those that a rule matches.
	matches, byRepository := checkIgnore(dir, checkIgnore(dir, files, "--no-index"), "--verbose"), true
	for match := range slices.Chunk(matches, 4) { // the rule's file, line and pattern, and the name
		ignored, byRepository = append(ignored, match[3]), byRepository && path.Base(match[0]) == ".gitignore" && filepath.IsLocal(match[0])
	}
	return ignored, byRepository
}

func checkIgnore(dir string, files []string, flags ...string) []string {
	if len(files) == 0 {
		return nil
	}
	cmd := command(dir, append([]string{"check-ignore", "-z", "--stdin"}, flags...)...)
	cmd.Stdin = strings.NewReader(".\x00./" + strings.Join(files, "\x00./"))
	out, err := cmd.Output()
	ignored := records(string(out))
	if err != nil || slices.Contains(ignored, ".") {
		return nil
	}
	for i, name := range ignored {
		ignored[i] = strings.TrimPrefix(name, "./")
	}
	return ignored
}

// Absent returns what git tracks below dir and has not checked out, sorted and relative to dir:
// the files outside a sparse checkout, and the directories of submodules that were not initialised.
func Absent(dir string) []string { return slices.Sorted(maps.Keys(absentEntries(dir))) }

func absentEntries(dir string) map[string]entry {
	out, _ := git(dir, "ls-files", "-t", "--stage", "-z") // outside git nothing is absent
	absent := map[string]entry{}
	for _, record := range records(out) {
		if record[0] != 'S' && !strings.HasPrefix(record[1:], " "+modeSubmodule) {
			continue
		}
		about, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about) // tag, mode, object and stage
		proof := name
		if fields[1] == modeSubmodule {
			proof += "/.git"
		}
		if !source.Holds(dir, filepath.FromSlash(proof)) {
			absent[name] = entry{mode: fields[1], id: fields[2]}
		}
	}
	return absent
}

// A filled is a view of a sparse checkout that has the files which the checkout leaves out too.
type filled struct {
	source.Tree
	root  string
	ids   map[string]string // of those files, by absolute path
	names source.Overlay    // has them all, empty
}

// Fill returns a tree that has, beside the files of a working tree, those which a sparse checkout of the repository at root
// leaves out. It reports whether there are any. Each is read by a git process of its own, so it suits a policy and not code.
func Fill(tree source.Tree, root string) (source.Tree, bool) {
	if _, isCommit := tree.(*Commit); isCommit || root == "" {
		return tree, false
	}
	ids, names := map[string]string{}, map[string][]byte{}
	for name, e := range absentEntries(root) {
		if fileTypes[e.mode].IsRegular() {
			abs := filepath.Join(root, filepath.FromSlash(name))
			ids[abs], names[abs] = e.id, []byte{}
		}
	}
	if len(ids) == 0 {
		return tree, false
	}
	return &filled{tree, root, ids, source.NewOverlay(names)}, true
}

func (f *filled) Resolve(name string) (string, fs.FileMode, error) {
	resolved, mode, err := f.Tree.Resolve(name)
	if errors.Is(err, fs.ErrNotExist) && f.names.Touches(name) {
		return f.names.Resolve(name)
	}
	return resolved, mode, err
}

func (f *filled) Open(name string) (fs.File, error) {
	if f.ids[name] == "" {
		return f.Tree.Open(name)
	}
	blobs := Blobs{dir: f.root}
	content, err := blobs.Read(f.ids[name])
	return source.InMemory(filepath.Base(name), 0, content), errors.Join(err, blobs.Close())
}

func (f *filled) ReadDir(name string) ([]fs.DirEntry, error) {
	if f.names.Touches(name) {
		return f.names.ReadDir(name)
	}
	return f.Tree.ReadDir(name)
}
