// Package lineage tells old code from new. It analyses an earlier commit with today's binary and policy,
// and gives each of today's findings the finding of that commit which lay in the same code, if there is one.
package lineage

import (
	"bytes"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/workflow/lineage/change"
)

// A Base is an earlier commit, as the working tree is compared with it.
type Base struct {
	Repository *gittree.Repository
	ID         string
	Commit     *gittree.Commit
	Changed    []string    // the files that differ, sorted and relative to the repository's root
	Working    source.Tree // the working tree, with what a sparse checkout leaves out

	// Change reads the files that differ, when it is first called.
	Change func() *change.Change
	// beneath is what Complete has added to the disk.
	beneath map[string][]byte
}

// Open returns the base at a commit, by object ID. The caller must close it.
func Open(repo *gittree.Repository, id string) (*Base, error) {
	b := &Base{Repository: repo, ID: id}
	var err error
	if b.Changed, err = repo.Changed(id); err != nil {
		return nil, err
	}
	if b.Commit, err = repo.At(id); err != nil {
		return nil, err
	}
	b.Working, _ = gittree.Fill(source.Disk{}, repo.Root)
	b.Change = sync.OnceValue(func() *change.Change { return change.Compare(repo.Root, b.Commit, b.Working, b.Changed) })
	return b, nil
}

// AtMergeBase opens the merge base of ref and the working tree that holds dir.
func AtMergeBase(dir, ref string) (*Base, error) {
	repo, err := gittree.Open(dir)
	if err != nil {
		return nil, err
	}
	id, err := repo.MergeBase(ref)
	if err != nil {
		return nil, err
	}
	return Open(repo, id)
}

// Close ends the git processes that reading has started.
func (b *Base) Close() error { return b.Commit.Close() }

// Abs returns the absolute form of a path that is relative to the repository's root.
func (b *Base) Abs(rel string) string {
	return filepath.Join(b.Repository.Root, filepath.FromSlash(rel))
}

// Rel is the inverse of Abs.
func (b *Base) Rel(abs string) string { return source.Relative(b.Repository.Root, abs) }

// Complete returns the working tree for the driver to analyse. If the change reaches beyond a sparse checkout,
// that has the files which are left out and which wants accepts, and from then on so has the base.
func (b *Base) Complete(wants func(rel string) bool) (_ source.Tree, err error) {
	if !slices.ContainsFunc(b.Changed, b.leftOut) {
		return source.Disk{}, nil
	}
	head, err := b.Repository.At("HEAD")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, head.Close()) }()
	b.beneath = map[string][]byte{}
	for _, name := range gittree.Absent(b.Repository.Root) {
		if wants(name) && b.leftOut(name) {
			if b.beneath[b.Abs(name)], err = source.ReadFile(head, b.Abs(name)); err != nil {
				return nil, err
			}
		}
	}
	return source.NewOverlay(b.beneath), nil
}

func (b *Base) leftOut(name string) bool {
	return !source.Holds(b.Repository.Root, name) && source.IsFile(b.Working, b.Abs(name))
}

// overlay returns the commit's code: the working tree with the old text of what changed. So what git ignores,
// such as generated code, is still there. The policies stay as they are today.
func (b *Base) overlay() (source.Overlay, error) {
	files := map[string][]byte{}
	maps.Copy(files, b.beneath)
	for _, name := range b.Changed {
		if slices.Contains(policy.FileNames, path.Base(name)) || b.beneath == nil && b.leftOut(name) {
			continue
		}
		resolved, mode, err := b.Commit.Resolve(b.Abs(name))
		switch {
		case err != nil || !b.Commit.Has(name):
			files[b.Abs(name)] = nil
		case mode.IsRegular():
			content, err := source.ReadFile(b.Commit, resolved)
			if err != nil {
				return source.Overlay{}, err
			}
			if isText(content) {
				files[b.Abs(name)] = content
			}
		}
	}
	return source.NewOverlay(files), nil
}

// isText keeps images and archives out of memory. UTF-16 has zero bytes too, and is known by its mark.
func isText(content []byte) bool {
	return !bytes.Contains(content, []byte{0}) || bytes.HasPrefix(content, []byte("\xff\xfe")) || bytes.HasPrefix(content, []byte("\xfe\xff"))
}
