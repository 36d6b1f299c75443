package policy

import (
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/catalog"
)

// A Service is a directory tree with levels of its own. Its fields are resolved:
// they hold the top-level values wherever the service gives none.
type Service struct {
	Name      string
	Path      string // relative
	Declared  bool   // the policy lists it; only "." may not be
	Presets   []string
	Levels    map[string]Level // by rule; holds every rule
	Schemes   []catalog.Scheme // nil when all are allowed
	Classes   map[string]Class
	Pattern   *Pattern // the policy's, unless that gives none and the service has presets of its own
	Generator Generator
	SQL       SQL
	// RequireRegistry makes a missing registry count as an empty one.
	RequireRegistry bool

	levelsAt map[string]source.Position
}

// LevelAt returns the place of the entry that set a rule's level, or of the name of the preset that did. It is zero for a default.
func (s *Service) LevelAt(rule string) source.Position { return s.levelsAt[rule] }

// A Level says what a rule's findings do to a run. Higher is stricter.
type Level int

const (
	Off Level = iota
	Warn
	Ratchet
	Error
)

var levelNames = []string{"off", "warn", "ratchet", "error"}

func (l Level) String() string { return levelNames[l] }

// MarshalText gives the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// A Class is the kind of ID that an entity must have. The zero Class demands nothing.
type Class struct {
	Scheme   catalog.Scheme
	Prefixed bool
}

// Generator says where IDs may be minted.
type Generator struct {
	Packages          Packages // nil: the packages with one of DefaultGeneratorNames
	Ports             []string
	Wiring            Packages
	AllowDestinations []string // globs over names
	Replaced          bool     // the service gives its own
}

// DefaultGeneratorNames are the package names that make a generator when the policy lists none.
var DefaultGeneratorNames = []string{"id", "ids", "idgen", "uid"}

// SQL says which migrations to read, and how.
type SQL struct {
	Files   []string          // globs over relative paths; nil for every .sql file
	FilesAt []source.Position // of each of them
	Dialect string            // postgres, mysql, sqlite, cockroach, spanner, or empty for any
	Ignore  []string          // the columns, as table.column, that are excused from the idcolumn rules
}

// ServiceAt returns the service that a relative path belongs to.
func (p *Policy) ServiceAt(rel string) *Service {
	var best *Service
	for _, s := range p.Services {
		if source.Within(rel, s.Path) && (best == nil || best.Name == "." || s.Path != "." && (best.Path == "." || len(s.Path) > len(best.Path))) {
			best = s
		}
	}
	return best
}

// IsGenerator reports whether pkg may mint.
func (p *Policy) IsGenerator(pkg Package) bool {
	if source.Within(pkg.Path, catalog.Generator) {
		return true
	}
	if pkg.Dir != "" {
		listed := p.ServiceAt(pkg.Dir).Generator.Packages
		if listed.Has(pkg) || listed == nil && slices.Contains(DefaultGeneratorNames, pkg.Name) {
			return true
		}
	}
	return slices.ContainsFunc(p.Services, func(s *Service) bool {
		return (s.Generator.Replaced || pkg.Dir == "") && s.Generator.Packages.Has(pkg)
	})
}

// Allows reports whether the service may use a scheme.
func (s *Service) Allows(scheme catalog.Scheme) bool {
	return s.Schemes == nil || slices.Contains(s.Schemes, scheme)
}

// ClassOf returns what an entity's scheme or class demands in this service.
func (s *Service) ClassOf(e *Entity) Class {
	if e.Scheme.Scheme != "" {
		return e.Scheme
	}
	return s.Classes[e.Class]
}
