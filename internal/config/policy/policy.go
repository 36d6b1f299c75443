// Package policy reads .idlint.yml, with its presets, services and registries, into one immutable value.
package policy

import (
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A Policy is a repository's resolved identifier standard. Nothing changes it after loading.
// Paths that are called relative are relative to Root, clean, and use forward slashes.
type Policy struct {
	Files source.Tree // what it was read from, and where the code that it governs is read
	Root  string      // absolute, with links resolved
	File  string      // absolute; empty when the repository has no policy
	// Digest changes whenever anything that was read does, save Go code around a registry's constants. It holds no absolute path.
	Digest string
	Inputs []string // absolute, with links resolved: first the policy, then those that it extends, and the registry files

	Services   []*Service // by name; always holds the service "."
	Symbols    []Symbol
	Minters    []Minter
	Pattern    *Pattern // nil when prefixes have none
	Separator  string
	Registry   Registry
	RequestIDs RequestIDs
	Routes     Routes
	PublicIDs  []string
	Exclude    []string // globs over relative paths
	BuildTags  []string
	Generated  bool // check generated files too
	Waivers    []Waiver

	derived *sync.Map
}

// Once returns a function that calls derive once for each policy. The result lives as long as the policy does.
func Once[T any](derive func(*Policy) T) func(*Policy) T {
	return func(p *Policy) T {
		result, _ := p.derived.LoadOrStore(&derive, sync.OnceValue(func() T { return derive(p) }))
		return result.(func() T)()
	}
}

// SameTerms reports whether two policies differ in nothing but their comments.
func (p Policy) SameTerms(other Policy) bool {
	p.Files, p.Digest, p.derived = other.Files, other.Digest, other.derived
	p.Services, other.Services = withoutLevelsAt(p.Services), withoutLevelsAt(other.Services)
	return reflect.DeepEqual(p, other)
}

func withoutLevelsAt(services []*Service) (list []*Service) {
	for _, s := range services {
		plain := *s
		plain.levelsAt, list = nil, append(list, &plain)
	}
	return list
}

// A Symbol is a Go function, method or type that some key names. Only its package, once loaded, can show that it exists.
type Symbol struct {
	Name string          // importpath.Name or importpath.Type.Name
	Arg  catalog.Operand // an argument that the key gives it, or catalog.None
	Pos  source.Position
}

// A Minter is a function that the policy adds to the catalogue.
type Minter struct {
	Func      string // importpath.Name or importpath.Type.Name
	Scheme    catalog.Scheme
	PrefixArg catalog.Operand // catalog.None when it takes no prefix
}

// A Pattern is what every prefix must match, whole.
type Pattern struct {
	Text   string // as the policy has it
	Regexp *regexp.Regexp
}

// RequestIDs says what, beyond the catalogue, is a request ID.
type RequestIDs struct {
	Headers  []string // in lower case, the built-in ones included
	Types    []string
	Funcs    []string
	ByName   Trust
	Packages Packages // own the format
}

// Trust says how far a name such as requestID proves a request ID.
type Trust string

const (
	TrustNone   Trust = "none"
	TrustSplits Trust = "splits"
	TrustAll    Trust = "all"
)

// Routes says which routes are internal, and where there are more than the code shows.
type Routes struct {
	Internal         []string // globs over whole paths
	InternalPackages Packages
	Funcs            []RouteFunc
	Specs            []string          // globs over the OpenAPI and protobuf files that are served
	SpecsAt          []source.Position // of each of them
}

// A RouteFunc is a function that registers the route in one of its arguments.
type RouteFunc struct {
	Func    string
	PathArg catalog.Operand
}

// A Waiver lets one loosening of the policy or a baseline through the guard.
type Waiver struct{ Change, Reason string }

// A Package is a Go package as the policy knows it.
type Package struct {
	Path, Name string
	Dir        string // relative; empty for a dependency
}

// Packages is a list of relative directories and import paths; one that ends in /... takes the subtree.
type Packages []string

// Has reports whether the list names pkg.
func (list Packages) Has(pkg Package) bool {
	return slices.ContainsFunc(list, func(pattern string) bool {
		if tree, ok := strings.CutSuffix(pattern, "/..."); ok {
			return pkg.Dir != "" && source.Within(pkg.Dir, tree) || tree != "." && source.Within(pkg.Path, tree)
		}
		return pattern == pkg.Dir || pattern == pkg.Path
	})
}

// Rel returns the relative form of an absolute path, and whether it lies under Root.
func (p *Policy) Rel(abs string) (string, bool) { return source.Rel(p.Root, abs) }

// Abs is the inverse of Rel.
func (p *Policy) Abs(rel string) string { return source.Under(p.Root, rel) }

// Excludes reports whether a relative path, or a directory above it, matches Exclude.
func (p *Policy) Excludes(rel string) bool {
	for _, glob := range p.Exclude {
		for name := rel; name != "." && name != "/"; name = path.Dir(name) {
			if doublestar.MatchUnvalidated(glob, name) {
				return true
			}
		}
	}
	return false
}

// IsPublicID reports whether public-ids lists a name, in any case and spelling.
func (p *Policy) IsPublicID(name string) bool {
	return slices.ContainsFunc(p.PublicIDs, func(listed string) bool {
		return !strings.ContainsAny(listed, "/.") && names.Key(listed) == names.Key(name)
	})
}
