// Package gittree reads a git repository's commits without checking them out.
// A name from the user reaches git once, after --end-of-options; all else is asked for by object ID.
package gittree

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
)

// A Repository is a git working tree.
type Repository struct {
	Root string // absolute, with links resolved
}

// Open returns the repository that holds dir.
func Open(dir string) (*Repository, error) {
	top, err := git(dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("%w; run this in a git checkout, with git installed", err)
	}
	root, err := source.Real(top)
	return &Repository{root}, err
}

func (r *Repository) commit(ref string) (string, error) {
	id, err := git(r.Root, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if strings.HasPrefix(id, "^") {
		return "", errors.New("a negated revision is no commit")
	}
	return id, err
}

// MergeBase returns the commit at which the working tree's history parted from ref's.
func (r *Repository) MergeBase(ref string) (string, error) {
	// With history cut off, git may give a merge base that is not the true one.
	if shallow, err := r.Shallow(); err != nil {
		return "", err
	} else if shallow && ref != "HEAD" {
		return "", errors.New("this is a shallow clone, so the merge base is not known; run git fetch --unshallow (in GitHub Actions, check out with fetch-depth: 0; in GitLab, set GIT_DEPTH: 0)")
	}
	base, err := r.commit(ref)
	if err != nil {
		return "", fmt.Errorf("this clone has no commit %q; check the name, or run git fetch origin 'refs/heads/*:refs/remotes/origin/*'", ref)
	}
	head, err := r.commit("HEAD")
	if err != nil {
		return "", errors.New("this branch has no commit yet; make one")
	}
	args := []string{"merge-base", base, head}
	if merging, err := r.commit("MERGE_HEAD"); err == nil {
		args = append(args, merging) // the working tree already holds its changes
	}
	id, err := git(r.Root, args...)
	if err != nil {
		return "", fmt.Errorf("%q and this branch have no commit in common; give --base the branch that this one will be merged into", ref)
	}
	return id, nil
}

// listFiles returns, sorted and once each, the files that git would add, and those that further flags of ls-files choose.
func (r *Repository) listFiles(flags ...string) ([]string, error) {
	out, err := git(r.Root, append([]string{"ls-files", "-z", "--others", "--exclude-standard"}, flags...)...)
	return slices.Compact(slices.Sorted(slices.Values(records(out)))), err
}

// Files lists the working tree's files that git tracks or would add, relative to Root. Some may have been deleted.
func (r *Repository) Files() ([]string, error) { return r.listFiles("--cached") }

// Changed lists the files that differ between a commit and the working tree, new and deleted ones included,
// and those of the submodules that are checked out and have the commit that they were at.
func (r *Repository) Changed(commit string) ([]string, error) {
	list, err := r.listFiles()
	if err != nil {
		return nil, err
	}
	out, err := git(r.Root, "diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-relative", "--ignore-submodules=none", commit, "--")
	if err != nil {
		return nil, err
	}
	for record := range slices.Chunk(records(out), 2) {
		about, name := strings.Fields(record[0][1:]), record[1] // the two modes, the two objects and the status
		if about[0] != modeSubmodule && about[1] != modeSubmodule {
			list = append(list, name)
		} else if inner := (&Repository{filepath.Join(r.Root, name)}); about[0] == about[1] && source.Holds(inner.Root, ".git") {
			files, _ := inner.Changed(about[2])
			for _, file := range files {
				list = append(list, name+"/"+file)
			}
		}
	}
	slices.Sort(list)
	return slices.Compact(list), nil
}
