package ratchet

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
)

// A NewIgnore is a directive that the merge base lacks.
type NewIgnore struct {
	Position source.Position
	Text     string
}

// compareIgnores finds the directives that no directive of the merge base accounts for.
func (g *guard) compareIgnores() error {
	var old, now []excuse
	for _, file := range g.changed {
		if !g.checks(file) {
			continue
		}
		was, err := g.scan(g.base, file)
		is, nowErr := g.scan(g.now, file)
		err = errors.Join(err, nowErr)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", file, err)
		}
		if keeper := g.keeper(file); was.exists && !was.generated && is.generated {
			g.loosen(keeper, "%s becomes a generated file, which is not checked", keeper.rel(file))
		}
		old, now = append(old, was.excuses...), append(now, is.excuses...)
	}
	for _, same := range []func(was, is excuse) bool{g.sameLine, g.samePlace} {
		now = slices.DeleteFunc(now, func(is excuse) bool {
			i := slices.IndexFunc(old, func(was excuse) bool { return same(was, is) && covers(was.Directive, is.Directive) })
			if i >= 0 {
				old = slices.Delete(old, i, i+1)
			}
			return i >= 0
		})
	}
	for _, e := range now {
		g.judgeNew(e.Directive)
	}
	return nil
}

// checks reports whether a directive in a file could excuse anything.
func (g *guard) checks(file string) bool {
	at := g.now.at(file).site
	rel := at.rel(file)
	if at.Excludes(rel) && g.exists(file) || source.Vendored(source.Disk{}, g.repo.Root, file) || slices.Contains(strings.Split(rel, "/"), "testdata") {
		return false
	}
	return source.IsGoSource(path.Base(file)) || analyzers.WantsFile(at.Policy, rel)
}

// sameLine follows a directive wherever its code has moved.
func (g *guard) sameLine(was, is excuse) bool { return !is.FileWide && was.code == is.code }

// samePlace follows a directive whose code was edited, and one that is file-wide through a rename of its file.
func (g *guard) samePlace(was, is excuse) bool {
	sameFile := was.File == is.File || !g.commit.Has(is.File) && !g.exists(was.File)
	return sameFile && (is.FileWide || was.Declaration == is.Declaration)
}

// covers reports whether a directive excuses no more than an older one did, with no less of a reason.
func covers(was, is ignore.Directive) bool {
	return was.Problem == is.Problem && (was.FileWide || !is.FileWide) && (was.Reason == "" || is.Reason != "") &&
		(was.Until == "" || is.Until != "" && is.Until <= was.Until) &&
		(was.Nolint || !is.Nolint && !slices.ContainsFunc(is.Names, func(name string) bool { return !was.Selects(name) }))
}

func (g *guard) judgeNew(d ignore.Directive) {
	keeper := g.keeper(d.File)
	what := "an ignore of " + strings.Join(d.Names, ",")
	if d.Nolint {
		what = "a nolint"
	}
	if d.Until != "" {
		what += " until " + d.Until
	}
	where := keeper.rel(d.File)
	if d.Declaration != "" && !d.FileWide {
		where = d.Declaration + " of " + where
	}
	switch {
	case d.Problem != "":
		g.loosenAt(keeper, d, "%s gains an ignore that is malformed or has no reason", where)
	case d.FileWide:
		g.loosenAt(keeper, d, "%s gains %s over the whole file", where, what)
	case d.Reason == "":
		g.loosenAt(keeper, d, "%s gains %s with no reason", where, what)
	default:
		g.verdict.Ignores = append(g.verdict.Ignores, NewIgnore{source.Position{File: g.abs(d.File), Line: d.Line}, what + ": " + d.Reason})
	}
}

// loosenAt numbers directives that read alike, so that each needs a waiver of its own.
func (g *guard) loosenAt(keeper *site, d ignore.Directive, format string, args ...any) {
	first := fmt.Sprintf(format, args...)
	change := first
	for n := 2; g.recorded[Loosening{Change: change, Policy: keeper.file()}]; n++ {
		change = fmt.Sprintf("%s (%d)", first, n)
	}
	g.loosen(keeper, "%s", change)
	g.verdict.Loosenings[len(g.verdict.Loosenings)-1].Position = source.Position{File: g.abs(d.File), Line: d.Line}
}
