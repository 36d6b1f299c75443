package ratchet

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/result/finding"
)

// A NewIgnore is a directive that the merge base lacks.
type NewIgnore struct {
	Position source.Position
	Text     string
}

// compareIgnores finds the directives that no directive of the merge base accounts for,
// and the findings that a directive covers for the first time.
func (g *guard) compareIgnores() error {
	var old, now []excuse
	for _, file := range g.Changed {
		if !g.checks(file) || path.Ext(file) == ".json" { // which has no comments
			continue
		}
		was, err := g.scan(g.old, file)
		is, nowErr := g.scan(g.now, file)
		err = cmp.Or(err, nowErr)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", file, err)
		}
		old, now = append(old, was...), append(now, is...)
	}
	if _, wider := unmatched(old, now, func(e excuse) string { return e.covered }); len(wider) > 0 {
		g.listCovered()
	}
	for _, key := range []func(excuse) string{byLine, g.byPlace} {
		old, now = unmatched(old, now, key)
	}
	for _, e := range now {
		g.judgeNew(e.Directive)
	}
	return nil
}

// unmatched drops each directive of now, with one of old that has the same key and [covers] it. The empty key matches nothing.
func unmatched(old, now []excuse, key func(excuse) string) (oldLeft, nowLeft []excuse) {
	return lists.Pair(old, now, len(old), key, covers, func(_, _ excuse) {})
}

// byLine follows a directive wherever its code has moved.
func byLine(e excuse) string {
	if e.FileWide {
		return ""
	}
	return e.code
}

// byPlace follows a directive whose code was edited, and one that is file-wide through a rename of its file.
func (g *guard) byPlace(e excuse) string {
	file := e.File
	if !g.Commit.Has(file) || !g.exists(file) {
		file = "" // any that came may be any that went
	}
	if e.FileWide {
		return file + "\x00"
	}
	return file + "\x00\x00" + e.Declaration
}

// listCovered lists the findings that are ignored now, and that were not, or were not there.
func (g *guard) listCovered() {
	a := g.analyse()
	for i, f := range a.Now {
		if was := a.Ancestors[i]; f.Status == finding.Ignored && (was == nil || was.Status != finding.Ignored) {
			g.verdict.Covered = append(g.verdict.Covered, f)
		}
	}
}

// checks reports whether the rules would be given a file, or were until it was deleted.
func (g *guard) checks(file string) bool {
	at := g.now.at(file).site
	if !g.exists(file) {
		at = g.old.at(file).site
	}
	return isChecked(at.Policy, at.rel(file)) && !source.Vendored(g.now.tree, g.Repository.Root, file)
}

// covers reports whether a directive excuses no more than an older one did, with no less of a reason.
func covers(was, is excuse) bool {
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
		g.verdict.Ignores = append(g.verdict.Ignores, NewIgnore{source.Position{File: g.Abs(d.File), Line: d.Line}, what + ": " + d.Reason})
	}
}

// loosenAt numbers directives that read alike, so that each needs a waiver of its own.
func (g *guard) loosenAt(keeper *site, d ignore.Directive, format string, args ...any) {
	first := fmt.Sprintf(format, args...)
	change := first
	for n := 2; g.recorded[Loosening{Change: change, Policy: keeper.file()}]; n++ {
		change = fmt.Sprintf("%s (%d)", first, n)
	}
	g.loosen(keeper, "%s", change).Position = source.Position{File: g.Abs(d.File), Line: d.Line}
}
