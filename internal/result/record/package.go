// Package record holds what analysis learns as plain data: positions and text, with no syntax or types.
// So any reader can give a record, and a cache can keep it.
package record

import (
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/result/finding"
)

// A Package is all that the rules learn from one package, or from the files that are not Go.
// It is plain data that holds no absolute path and depends on neither the date nor a baseline, so it can be cached.
type Package struct {
	Dir        string            // relative; empty for files that are not Go
	Path       string            // the package's import path
	Findings   []finding.Finding // not yet judged
	Directives []ignore.Directive
	Files      []File
	// Declarations are the names that findings of this package could have as their Declaration.
	Declarations []string
	Mints        []Mint
	// HandMinters are the exported functions that make IDs without a library.
	HandMinters  []string
	Prefixes     []PrefixUse
	SeesClaimsOf []string // the packages, imported to any depth, that mint a prefix which the registry lacks
	Columns      []Column
	// Dormant findings wait for the Clues of any package.
	Dormant []Dormant
	Clues   []Clue
	Main    bool
	// Schemas hold, for each build, what the package declares of a database, as package tables encodes it.
	// They are decoded only if some schema has changed.
	Schemas []string
	// Registrations are the package's uses of generated servers, each as [Registration.Encode] gives it.
	Registrations []string
	// Routings hold, for each build, a [Routing] as JSON. They are decoded only if one of them has changed.
	Routings []string
	// Templates are the sets of template files that the package parses, as package publicid encodes them.
	Templates []string
	// Routes and Tables have one entry for each that was seen, whatever its verdict.
	Routes []SeenRoute
	Tables []SeenTable
}

// A Dormant finding stands only if some package of the run gives a clue with a name, which its own cannot know.
type Dormant struct {
	Finding finding.Finding
	Awaits  string
}

// A Clue is something that a package shows to be so: by itself, or if the clue If is given too.
type Clue struct{ Name, If string }

// A File is a file that the rules were given.
type File struct {
	Path    string // relative
	LeftOut string // why nothing is reported in it, as in [scope.File]; empty if it is checked
}

// A Mint is a place that makes a fresh ID: by a library's minter or through a generator package.
type Mint struct {
	source.Site
	Func        string // importpath.Name or importpath.Type.Name
	Scheme      catalog.Scheme
	Library     bool // Func is a catalogued or configured minter, not a function around one
	InGenerator bool // the site lies in a generator package
	// Wrapper is the exported function that returns this ID to its callers, if any: the mark of a generator.
	Wrapper string
}

// A Column is an ID column of a schema.
type Column struct {
	source.Site
	Table, Column, Type string
}

// A SeenRoute is a registration whose template is known.
type SeenRoute struct {
	source.Site
	Template string
	Internal bool
}

// A SeenTable is a table of a schema, or a struct that an ORM maps to one.
type SeenTable struct {
	File, Name string
}

// Add takes over the findings and directives of another package.
func (p *Package) Add(other *Package) {
	p.Findings = append(p.Findings, other.Findings...)
	p.Directives = append(p.Directives, other.Directives...)
	p.Dormant = append(p.Dormant, other.Dormant...)
}
