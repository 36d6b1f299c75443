package gittree

import (
	"fmt"
	"strings"
	"time"
)

// A Revision is a commit and when it was made.
type Revision struct {
	ID   string
	Time time.Time
}

// Head returns the commit that is checked out.
func (r *Repository) Head() (Revision, error) {
	out, err := git(r.Root, "rev-list", "--timestamp", "--max-count=1", "HEAD", "--")
	if err != nil {
		return Revision{}, err
	}
	return parseRevision(out)
}

func parseRevision(line string) (Revision, error) {
	var seconds int64
	var id string
	_, err := fmt.Sscan(line, &seconds, &id)
	return Revision{id, time.Unix(seconds, 0).UTC()}, err
}

// defaultBranches are the usual names of the branch that others are merged into.
var defaultBranches = []string{"origin/HEAD", "origin/main", "origin/master", "main", "master"}

// ForkPoint returns the commit at which the working tree's history left the default branch, or "" if that is not known.
func (r *Repository) ForkPoint() string {
	for _, name := range defaultBranches {
		if id, err := git(r.Root, "merge-base", name, "HEAD"); err == nil {
			return id
		}
	}
	return ""
}

// LastChange returns the newest commit that changed a file with a base name, in any directory, or "".
// If since is not empty, it looks only at the commits after that one.
func (r *Repository) LastChange(name, since string) string {
	commits := "HEAD"
	if since != "" {
		commits = since + "..HEAD"
	}
	id, _ := git(r.Root, "rev-list", "--max-count=1", commits, "--", ":(glob)**/"+name) // a branch without commits has none
	return id
}

// An Edit is what one commit did to some files.
type Edit struct {
	Revision
	Blobs map[string]string // the object ID of each file that it changed, by relative path; "" for one that it deleted
}

// History returns, oldest first, the commits that changed a file with a base name, in any directory.
// It follows first parents, so a branch counts from when it was merged.
func (r *Repository) History(name string) ([]Edit, error) {
	out, err := git(r.Root, "log", "--first-parent", "-m", "--root", "--reverse", "--raw", "-z", "--no-abbrev", "--no-renames",
		"--no-follow", "--no-show-signature", "--format=%ct %H", "HEAD", "--", ":(glob)**/"+name)
	if err != nil {
		return nil, err
	}
	var edits []Edit
	for list := records(out); len(list) > 0; list = list[1:] {
		about, isFile := strings.CutPrefix(strings.TrimSpace(list[0]), ":")
		if !isFile {
			revision, err := parseRevision(about)
			if err != nil {
				return nil, fmt.Errorf("cannot read what git log printed: %w", err)
			}
			edits = append(edits, Edit{revision, map[string]string{}})
			continue
		}
		fields := strings.Fields(about) // the two modes, the two objects and the status
		if fields[4] == "D" {
			fields[3] = ""
		}
		list = list[1:]
		edits[len(edits)-1].Blobs[list[0]] = fields[3]
	}
	return edits, nil
}

// Shallow reports whether the clone lacks the older part of its history.
func (r *Repository) Shallow() (bool, error) {
	answer, err := git(r.Root, "rev-parse", "--is-shallow-repository")
	return answer == "true", err
}
