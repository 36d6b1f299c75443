package driver

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver/graph"
	"github.com/idlint/idlint/internal/host/driver/tree"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// refuseEmptyMatches reports each pattern that matches no package.
func (r *run) refuseEmptyMatches(found *tree.Tree, roots []graph.Root) {
	whyNot := map[string]string{} // by directory
	for _, root := range roots {
		if p := root.Package; p != nil && p.IsDependency() {
			whyNot[root.Rel] = ", only dependencies, which are never checked; name the repository's own code"
		} else if p != nil && p.Constrained && len(p.Variants) == 0 {
			whyNot[root.Rel] = ", since all its Go files are for the build tags ignore or tools; give --tags"
		}
	}
	for _, dir := range found.Dirs {
		if dir.Module == nil {
			whyNot[dir.Rel] = ", since its Go files lie in no module; run go mod init"
		}
	}
	for _, match := range found.Matches {
		if match.MayBeEmpty || slices.ContainsFunc(match.Dirs, func(dir *tree.Dir) bool { return whyNot[dir.Rel] == "" }) {
			continue
		}
		why := "; name a directory with Go files, as in ./..."
		if len(match.Dirs) > 0 {
			why = whyNot[slices.MinFunc(match.Dirs, func(a, b *tree.Dir) int { return strings.Compare(a.Rel, b.Rel) }).Rel]
		} else if r.Service != nil {
			why = " of the service " + r.Service.Name + "; name directories of that service, or none"
		}
		r.fail(fmt.Errorf("the pattern %s matches no package%s", match.Pattern, why))
	}
}

// refuseEmptyInputs reports a --service or a glob of sql.files that stands for no file, as after a move.
// In a sparse checkout the files may only be elsewhere.
func (r *run) refuseEmptyInputs(found *tree.Tree) {
	absent := sync.OnceValue(func() []string { return gittree.Absent(r.Policy.Root) })
	if s := r.Service; s != nil && s.Path != "." && len(found.Dirs)+len(found.Files)+len(found.Specs)+len(found.Nested) == 0 &&
		!slices.ContainsFunc(absent(), func(rel string) bool { return source.Within(rel, s.Path) }) && len(r.result.Errors) == 0 {
		r.fail(fmt.Errorf("the service %s has no file to check in %s; correct its path in the policy", s.Name, s.Path))
	}
	judged := map[source.Position]bool{}
	for _, s := range r.Policy.Services {
		for i, glob := range s.SQL.Files {
			at := s.SQL.FilesAt[i]
			if judged[at] || r.Service != nil && r.Service != s {
				continue
			}
			judged[at] = true
			reads := func(rel string) bool {
				return doublestar.MatchUnvalidated(glob, rel) && (r.query.Wants(rel) || source.IsGoSource(path.Base(rel)) && !r.Policy.Excludes(rel))
			}
			if slices.ContainsFunc(found.Files, reads) || slices.ContainsFunc(absent(), reads) {
				continue
			}
			if matches := r.query.Matching(glob); !slices.ContainsFunc(matches, reads) {
				why := whyUnread(matches, "excluded, another service's or not SQL")
				r.fail(source.Problem{Position: at, Message: fmt.Sprintf("sql.files: %s %s", glob, why)})
			}
		}
	}
}

// whyUnread explains a glob whose matches, if it has any, are all of an unfit kind.
func whyUnread(matches []string, unfit string) string {
	if len(matches) == 0 {
		return "matches no file; correct it, or remove it"
	}
	return "matches only files that are " + unfit + ", such as " + matches[0] + "; correct it, or remove it"
}

// strayFiles tells, once for each service, of the Go files that no go command could build.
func (r *run) strayFiles(found *tree.Tree) *record.Package {
	strays, told := &record.Package{}, map[*policy.Service]bool{}
	for _, dir := range found.Dirs {
		service := r.Policy.ServiceAt(dir.Rel)
		if dir.Module != nil || dir.Excluded || told[service] {
			continue
		}
		told[service] = true
		file := path.Join(dir.Rel, dir.GoFiles[0])
		strays.Findings = append(strays.Findings, finding.Unseen(source.SiteIn(file, 1, 1, 1), "no module",
			"this Go code lies in no module, so it is not checked, nor any other such in its service; run go mod init, or exclude it"))
		text, _ := source.ReadFile(r.Policy.Files, r.Policy.Abs(file)) // what cannot be read excuses nothing
		for _, d := range ignore.InUnread(file, string(text)) {
			if d.Selects(finding.UnseenRule) {
				strays.Directives = append(strays.Directives, d)
			}
		}
	}
	return strays
}
