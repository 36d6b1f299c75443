// Package catalog says, as data, what libraries do with identifiers: which of
// their functions mint, register routes, hand out request IDs or cut strings.
//
// Supporting another library is a [Library] in one of the tables, never new logic.
package catalog

import (
	"slices"
	"strings"
	"sync"
)

// A Library is one package's API, under every import path that it has had.
type Library struct {
	Paths []string
	Rows  []Row
}

// A Row gives one role to some of a library's objects.
type Row struct {
	// Names is a space-separated list. A method or field is Type.Name, under the
	// type that declares it, whatever embeds that type.
	Names string
	Role  Role
}

// Libraries returns every table.
func Libraries() []Library {
	return slices.Concat(idLibraries, ownLibraries, routerLibraries, requestIDLibraries, standardLibrary)
}

// Roles returns the roles of the objects of a package, by the names that [Row] uses.
// It is nil for a package that the catalogue lacks. The caller must not change it.
func Roles(importPath string) map[string][]Role { return index()[importPath] }

var index = sync.OnceValue(func() map[string]map[string][]Role {
	packages := map[string]map[string][]Role{}
	for _, library := range Libraries() {
		for _, path := range library.Paths {
			if packages[path] == nil {
				packages[path] = map[string][]Role{}
			}
			for _, row := range library.Rows {
				for name := range strings.FieldsSeq(row.Names) {
					packages[path][name] = append(packages[path][name], row.Role)
				}
			}
		}
	}
	return packages
})

// A Role is something that a function, field, constant or type does.
type Role interface{ role() }

// Find returns the first of roles that is an R.
func Find[R Role](roles []Role) (R, bool) {
	for _, role := range roles {
		if found, ok := role.(R); ok {
			return found, true
		}
	}
	var none R
	return none, false
}

// An Operand is an argument's position, from 0 and without the receiver, or one of the constants.
type Operand int

const (
	Receiver Operand = -1
	None     Operand = -2
)

// Has reports whether any object of a package has the role R.
func Has[R Role](importPath string) bool {
	for _, roles := range Roles(importPath) {
		if _, ok := Find[R](roles); ok {
			return true
		}
	}
	return false
}

// MintsSnowflakes reports whether the package at an import path has a minter of that scheme.
func MintsSnowflakes(path string) bool {
	for _, roles := range Roles(path) {
		if mint, _ := Find[Mint](roles); mint.Scheme == Snowflake {
			return true
		}
	}
	return false
}
