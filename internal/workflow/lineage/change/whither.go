package change

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/idlint/idlint/internal/result/finding"
)

// This file follows old code by its text alone, and so also to where nothing is reported.

// A Declaration is a top-level declaration, or outside Go a file, as a baseline's row names it.
type Declaration struct{ Dir, Name string }

// Outflow returns, for each declaration of the old version, the other files that may have taken over some of its code.
func (c *Change) Outflow() map[Declaration][]string {
	flows, moves := map[Declaration][]string{}, newMoves(c, nil)
	for _, p := range c.old.pieces {
		files := map[string]bool{}
		if p.twin != nil {
			files[p.twin.file.name] = true
		}
		for _, s := range p.body() {
			if heir := moves.heir(p, s); heir != nil {
				files[heir.file.name] = true
			}
		}
		if p.twin != nil && len(p.uniqueStatements()) > 0 {
			for _, helper := range p.twin.ownHelpers() {
				files[helper.file.name] = true
			}
		}
		if c.now.files[p.file.name] == nil || c.now.files[p.file.name].generated == p.file.generated {
			delete(files, p.file.name)
		}
		key := Declaration{p.dir(), p.name}
		flows[key] = append(flows[key], slices.Sorted(maps.Keys(files))...)
	}
	return flows
}

// Edited returns the declarations of the new version whose code is not what the old version had under their name.
func (c *Change) Edited() map[Declaration]bool {
	edited := map[Declaration]bool{}
	for _, p := range c.now.pieces {
		if old := p.twin; old == nil || old.text != p.text || old.name != p.name || old.dir() != p.dir() {
			edited[Declaration{p.dir(), p.name}] = true
		}
	}
	return edited
}

// Whither returns a function that gives the file which now holds the code of an old finding, or "" if none does.
func (c *Change) Whither() func(finding.Finding) string {
	moves := newMoves(c, nil)
	return func(f finding.Finding) string {
		s := c.spots(c.old, []finding.Finding{f})[0]
		if s.piece == nil {
			return f.File
		}
		if heir := moves.heir(s.piece, s.statement()); heir != nil {
			return heir.file.name
		}
		if s.piece.twin != nil {
			return s.piece.twin.file.name
		}
		return ""
	}
}

// heir returns the piece that gained a statement which an old one lost, or nil.
func (m *moves) heir(p *piece, s *statement) *piece {
	if !s.unique {
		return nil
	}
	for _, gainer := range m.now.unique[s.id()] {
		if p.twin != nil && p.twin.calls[gainer] || m.cut(p)[s.text] && (s.telling || m.madeOfOldCode(gainer)) {
			return gainer
		}
	}
	return nil
}

// Generated reports whether a changed file now has the header of a generated one.
func (c *Change) Generated(name string) bool {
	return c.now.files[name] != nil && c.now.files[name].generated
}

// NewlyGenerated returns the generated files that the old version has under no name, sorted.
func (c *Change) NewlyGenerated() []string {
	wasGenerated := func(p *piece) bool { return p.twin != nil && p.twin.file.generated }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.now.files)), func(name string) bool {
		return !c.Generated(name) || c.old.files[name] != nil || slices.ContainsFunc(c.now.files[name].pieces[1:], wasGenerated)
	})
}

// TurnedGenerated returns the generated files that were hand-written, with the names that they had:
// under their own name, or as the file that took over most of another's code.
func (c *Change) TurnedGenerated() map[string]string {
	turned := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(c.old.files)) {
		old := c.old.files[name]
		if old.generated {
			continue
		}
		if c.Generated(name) {
			turned[name] = name
		}
		whole, kept := 0, map[*file]int{}
		for _, p := range old.pieces[1:] {
			whole += weight(p.body())
			if p.twin != nil {
				kept[p.twin.file] += weight(p.body()) - weight(p.uniqueStatements())
			}
		}
		for heir, share := range kept {
			if heir.generated && 2*share > whole {
				turned[heir.name] = name
			}
		}
	}
	return turned
}

// Adds reports whether a line of a declaration, or of a file that is not Go, is new or was edited.
func (c *Change) Adds(name, declaration string, line int) bool {
	f := c.now.files[name]
	if f == nil {
		return false
	}
	p := cmp.Or(f.byName[declaration], f.pieces[0])
	return p.twin == nil || p.statementAt(p.indexAt(line, math.MaxInt)).unique
}
