// Package share works out what a package tells the link step: what it stores in
// shared places, which interfaces it calls, and which types it has that may implement them.
package share

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/model"
)

// A Model gives shared places their meaning in one package.
type Model struct {
	*model.Package
	interfaces map[*types.Interface]*model.Interface
	met        []*model.Interface // in order
	filled     []Store
	stores     []Store
	listed     map[storeKey]bool
}

// New adds the model to a package that has been indexed.
func New(pkg *model.Package) *Model {
	return &Model{Package: pkg, interfaces: map[*types.Interface]*model.Interface{}}
}

// Links returns all that the package tells the link step.
func (m *Model) Links() *model.Links {
	links := &model.Links{Reads: m.Reads, Types: m.implementers()}
	for _, s := range m.Stores() {
		links.Stores = append(links.Stores, s.Store)
	}
	m.noteConversions()
	for _, iface := range m.met {
		links.Interfaces = append(links.Interfaces, *iface)
	}
	return links
}

// Touches reports whether a value that other packages may give or get lies between two positions.
// A finding there may need the whole repository.
func (m *Model) Touches(from, to token.Pos) bool {
	within := func(node ast.Node) bool { return node != nil && node.Pos() < to && from < node.End() }
	return slices.ContainsFunc(m.ReadAt, within) || slices.ContainsFunc(m.Stores(), func(s Store) bool {
		return within(s.Part.Node) || slices.ContainsFunc(s.Last, func(hop flow.Hop) bool { return within(hop.From) })
	})
}
