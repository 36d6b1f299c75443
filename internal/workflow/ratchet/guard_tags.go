package ratchet

import (
	"errors"
	"go/build/constraint"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
)

// negated returns those of tags that the build constraint of some file needs to be unset.
func (c *comparison) negated(tags []string) []string {
	if len(tags) == 0 {
		return nil
	}
	files, err := c.repo.Grep(`//go:build .*!`, "*.go")
	c.err = errors.Join(c.err, err)
	unset := map[string]bool{}
	for _, file := range files {
		if !source.IsGoSource(path.Base(file)) || source.Hidden(source.Disk{}, c.repo.Root, file) || !source.Within(file, c.new.site.dir) {
			continue
		}
		content, err := source.ReadText(source.Disk{}, c.abs(file), maxSourceBytes)
		c.err = errors.Join(c.err, err)
		for line := range strings.Lines(content) {
			if expr, err := constraint.Parse(strings.TrimSpace(line)); err == nil {
				collectNegated(expr, false, unset)
			}
		}
	}
	return slices.DeleteFunc(tags, func(tag string) bool { return !unset[tag] })
}

func collectNegated(expr constraint.Expr, negated bool, into map[string]bool) {
	switch e := expr.(type) {
	case *constraint.TagExpr:
		into[e.Tag] = into[e.Tag] || negated
	case *constraint.NotExpr:
		collectNegated(e.X, !negated, into)
	case *constraint.AndExpr:
		collectNegated(e.X, negated, into)
		collectNegated(e.Y, negated, into)
	case *constraint.OrExpr:
		collectNegated(e.X, negated, into)
		collectNegated(e.Y, negated, into)
	}
}
