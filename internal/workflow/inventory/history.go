package inventory

import (
	"errors"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
)

// maxPoints is more than a chart can show apart. It bounds how many old baselines are read for a service.
const maxPoints = 120

// A revision is one version of a baseline.
type revision struct {
	day  string
	blob string // "" once it is deleted
}

// AddHistory records the commit of the checkout that holds the directory root, which is the policy's,
// and what each service's baseline allowed over time. Outside git, or before the first commit, there is neither.
func (r *Repository) AddHistory(root string) (err error) {
	repo, err := gittree.Open(root)
	if err != nil {
		return nil
	}
	head, err := repo.Head()
	if err != nil {
		return nil
	}
	r.Commit, r.Date = head.ID, head.Time.Format(time.RFC3339)
	if r.Shallow, err = repo.Shallow(); err != nil {
		return err
	}
	edits, err := repo.History(baseline.FileName)
	if err != nil {
		return err
	}
	blobs, files := repo.Blobs(), revisions(edits)
	defer func() { err = errors.Join(err, blobs.Close()) }()
	for i, s := range r.Services {
		for _, version := range thinned(files[path.Join(source.Relative(repo.Root, root), s.Path, baseline.FileName)]) {
			var content []byte
			if version.blob != "" {
				if content, err = blobs.Read(version.blob); err != nil {
					return err
				}
			}
			if count, ok := baseline.Count(content); ok {
				r.Services[i].History = append(r.Services[i].History, Point{version.day, count})
			}
		}
	}
	return nil
}

// revisions returns the last version of each day of each baseline, by its path today. A file takes over
// the past of one that its commit deletes, if that had the same content or they are the only two.
func revisions(edits []gittree.Edit) map[string][]revision {
	files, day := map[string][]revision{}, ""
	for _, edit := range edits {
		day = max(day, edit.Time.Format(time.DateOnly)) // a committer's clock may be behind
		var added, deleted []string
		byBlob := map[string][]string{}
		for _, name := range slices.Sorted(maps.Keys(edit.Blobs)) {
			if past := files[name]; len(past) == 0 {
				added = append(added, name)
			} else if blob := past[len(past)-1].blob; edit.Blobs[name] == "" {
				deleted, byBlob[blob] = append(deleted, name), append(byBlob[blob], name)
			}
		}
		for _, name := range added {
			if same := byBlob[edit.Blobs[name]]; len(same) > 0 {
				files[name], byBlob[edit.Blobs[name]] = slices.Clone(files[same[0]]), same[1:]
			} else if len(added) == 1 && len(deleted) == 1 {
				files[name] = slices.Clone(files[deleted[0]])
			}
		}
		for name, blob := range edit.Blobs {
			past := files[name]
			if len(past) > 0 && past[len(past)-1].day == day {
				past = past[:len(past)-1]
			}
			files[name] = append(past, revision{day, blob})
		}
	}
	return files
}

// thinned returns at most maxPoints of a list, evenly spaced, with its first and its last.
func thinned[T any](list []T) []T {
	if len(list) <= maxPoints {
		return list
	}
	kept := make([]T, maxPoints)
	for i := range kept {
		kept[i] = list[i*(len(list)-1)/(maxPoints-1)]
	}
	return kept
}
