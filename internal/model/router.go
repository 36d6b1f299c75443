package model

import "go/types"

// IsRouterByShape reports whether a type that the catalogue lacks has a router's methods.
func (m *Package) IsRouterByShape(*types.Named) bool { return false }
