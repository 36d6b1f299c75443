package record

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
)

// A PrefixUse is a place where a prefix is passed or joined.
type PrefixUse struct {
	source.Site
	Prefix string // without the separator; empty if Dynamic
	// Dynamic is the expression that gives the prefix, if that is neither a constant nor a forwarded parameter.
	Dynamic string
	Minting bool // it is for a new ID, not for a converted one
	// TypeID is the prefix as a TypeID library gets it; empty if none does.
	TypeID      string
	Entity      string // of the first destination with one that the ID reaches
	Record      string // the entity of the first struct whose own ID it becomes
	Constructor bool   // that destination is the result of a function named New<X>ID or Generate<X>ID, or it is a variable that holds the prefix
	Typed       bool   // it is what the Prefix method of an ID type returns
	Const       Constant
	Taker       string // the function that it is passed to, if any
	Origin      string // where the constant comes from, if that is another package
}

// A Constant is a package-level Go constant. It is zero where there is none.
type Constant struct {
	Name, Package string // its package by import path
	Type          string // the name of its type, if that has one
}

// A Claim says that a package uses a prefix for an entity.
type Claim struct {
	Prefix, Entity, Record string
	Constructor            bool
	Package                string
}

// ClaimBy is what the use says of its prefix, in the package with an import path.
func (use PrefixUse) ClaimBy(pkg string) Claim {
	return Claim{use.Prefix, use.Entity, use.Record, use.Constructor, pkg}
}

// Compare orders claims by prefix and package.
func (c Claim) Compare(other Claim) int {
	if order := cmp.Or(cmp.Compare(c.Prefix, other.Prefix), cmp.Compare(c.Package, other.Package)); order != 0 {
		return order
	}
	return cmp.Compare(fmt.Sprint(c), fmt.Sprint(other))
}

// Claimant returns the claim's entity with all that else it may be called. The variable that holds an ID may
// abbreviate beyond recognition what its record spells out, and a registered entity also goes by its types.
func (c Claim) Claimant(registry *policy.Registry) names.Claimant {
	return names.Claimant{
		Entity: c.Entity, Constructor: c.Constructor,
		Aliases: slices.Concat(registry.Spellings(c.Entity), registry.Spellings(cmp.Or(c.Record, c.Entity))),
	}
}
