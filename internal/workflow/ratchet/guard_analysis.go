package ratchet

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/workflow/lineage"
)

// An analysis is the findings of the working tree and of the merge base, matched.
// Its rows count those that no directive excuses.
type analysis struct {
	lineage.Lineage
	found     baseline.Rows                    // today
	inherited baseline.Rows                    // those of them whose code the merge base has
	had       baseline.Rows                    // at the merge base
	departed  baseline.Rows                    // by their key at the merge base, those that another row holds today
	fresh     map[baseline.Key]source.Position // of each row, the first finding in new code

	problems map[*site][]source.Problem // of today's code
	fatal    []source.Problem           // those that leave the verdict open
}

// blame records that a row of a site is not accounted for. If the site's code does not load, that may be why.
func (a *analysis) blame(s *site) {
	a.fatal = append(a.fatal, a.problems[s]...)
	delete(a.problems, s)
}

// runAnalysis is the only part of the guard that loads packages. After an error the analysis is empty.
func (g *guard) runAnalysis(ctx context.Context, s *session.Session) (*analysis, error) {
	a := &analysis{found: baseline.Rows{}, inherited: baseline.Rows{}, departed: baseline.Rows{}}
	a.fresh, a.problems = map[baseline.Key]source.Position{}, map[*site][]source.Problem{}
	files, err := g.Complete(g.feedsAnalysis)
	if err != nil {
		return a, err
	}
	var runs []Run
	for _, at := range g.affectedSites() {
		run, err := g.check(ctx, s, at, files)
		if err != nil {
			return a, err
		}
		runs, a.problems[at] = append(runs, run), run.Result.Errors
	}
	traced, err := g.Trace(ctx, runs, func(f finding.Finding) bool { return f.Status == finding.Ignored || g.now.rows[f.Key()] > 0 })
	if err != nil {
		return a, err
	}
	a.Lineage, a.had = *traced, tally(traced.Old, always)
	for i, f := range a.Now {
		if f.Status == finding.Ignored {
			continue
		}
		a.found[f.Key()]++
		if from := a.Ancestors[i]; from != nil {
			a.inherited[f.Key()]++
			if from.Key() != f.Key() && g.now.rows[f.Key()] > 0 {
				a.departed[from.Key()]++
			}
		} else if a.fresh[f.Key()].File == "" {
			a.fresh[f.Key()] = source.Position{File: g.Abs(f.File), Line: f.Line}
		}
	}
	return a, nil
}

// affectedSites returns those that govern a changed file, or a row that is new to them.
func (g *guard) affectedSites() []*site {
	affected := map[*site]bool{}
	for _, file := range g.Changed {
		if at := g.now.at(file).site; isRecord(file) || slices.Contains(at.Inputs, g.Abs(file)) || g.checks(file) {
			affected[at] = true
		}
	}
	for key := range excess(g.now.rows, g.old.rows) {
		affected[g.now.at(key.Package).site] = true
	}
	return slices.DeleteFunc(slices.Clone(g.now.sites), func(at *site) bool { return !affected[at] })
}

// check runs the rules over what a site governs.
func (g *guard) check(ctx context.Context, s *session.Session, at *site, files source.Tree) (run Run, err error) {
	pol, err := policy.LoadFrom(files, at.Root, strings.TrimSuffix(filepath.Base(at.File), "."))
	if err != nil {
		return run, err
	}
	run.Request = s.Whole(pol, baseline.NewSet(nil))
	run.Request.OnePolicy = at.File != "" && !isPolicy(filepath.Base(at.File))
	if run.Result, err = driver.Run(ctx, run.Request); err != nil {
		return run, err
	}
	run.Result.Findings = slices.DeleteFunc(run.Result.Findings, func(f finding.Finding) bool {
		return !filepath.IsLocal(f.File) || g.now.at(path.Join(at.dir, f.File)).site != at
	})
	return run, nil
}

// feedsAnalysis reports whether the go command or the rules would read a file.
func (g *guard) feedsAnalysis(file string) bool {
	name := path.Base(file)
	return g.checks(file) || source.IsGoSource(name) || isPolicy(name) ||
		slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}, name)
}
