package ratchet

import (
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
)

// A piece is a declaration, or a whole file that is not Go, in one version of a changed file.
type piece struct {
	file string
	text string // without white space; empty outside Go
}

// resembles reports whether two pieces of one name are the same code, moved alone or with its file.
func (p piece) resembles(other piece) bool {
	return p.text == other.text || path.Base(p.file) == path.Base(other.file)
}

// compareMoves finds baselined code that has moved to where its rule fails nothing, which would pass for fixed.
// Other code had no failing finding to hide, so to move it is no more than to write it there.
func (g *guard) compareMoves(old baseline.Rows) {
	gone := slices.DeleteFunc(old.Keys(), func(key baseline.Key) bool {
		return g.base.at(key.Package).service.Levels[key.Rule] != policy.Ratchet || !g.sources.gone(key)
	})
	if len(gone) == 0 {
		return
	}
	was, is := g.pieces(g.base), g.pieces(g.now)
	for _, key := range gone {
		for _, to := range is[key.Declaration] {
			isOrigin := func(from piece) bool { return path.Dir(from.file) == key.Package && from.resembles(to) }
			stayed := func(from piece) bool { return from.file == g.was(to.file) } // or its whole service moved
			if !slices.ContainsFunc(was[key.Declaration], isOrigin) || slices.ContainsFunc(was[key.Declaration], stayed) {
				continue
			}
			if why := g.shelter(to.file, key.Rule); why != "" {
				keeper := g.keeper(key.Package)
				g.loosen(keeper, "code of %s with baselined findings of %s moves to %s, %s", keeper.rel(key.Package), key.Rule, keeper.rel(path.Dir(to.file)), why)
			}
		}
	}
}

// shelter says why a rule fails nothing in a file of the working tree, or is empty if it does.
func (g *guard) shelter(file, ruleName string) string {
	at := g.now.at(file)
	if at.site.Excludes(at.site.rel(file)) {
		return "which is excluded"
	}
	if level := at.service.Levels[ruleName]; level < policy.Ratchet {
		return "where the rule is at " + level.String()
	}
	return ""
}

// pieces returns what one side has in the changed files, by the name that a baseline's row would give it.
func (g *guard) pieces(s *snapshot) map[string][]piece {
	all := map[string][]piece{}
	for _, file := range g.changed {
		if _, mode, err := s.tree.Resolve(g.abs(file)); err != nil || !mode.IsRegular() {
			continue
		}
		if !source.IsGoSource(path.Base(file)) {
			all[path.Base(file)] = append(all[path.Base(file)], piece{file: file})
			continue
		}
		// What cannot be read or parsed fails the check itself, or is not Go that any build takes.
		content, _ := source.ReadText(s.tree, g.abs(file), maxSourceBytes)
		syntax, _ := parser.ParseFile(token.NewFileSet(), file, content, parser.SkipObjectResolution)
		for _, decl := range syntax.Decls {
			from, to := int(decl.Pos()-syntax.FileStart), int(decl.End()-syntax.FileStart)
			text := strings.Join(strings.Fields(content[from:min(max(from, to), len(content))]), "")
			for _, name := range namesOf(decl) {
				all[name] = append(all[name], piece{file, text})
			}
		}
	}
	return all
}
