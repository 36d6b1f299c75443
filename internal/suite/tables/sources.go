package tables

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
)

// A rank orders the kinds of source. A column that several declare is reported in the first that is at fault.
type rank int

const (
	// inTags is first because other hosts report there, and they may report nothing that the command does not.
	inTags    rank = iota
	inFiles        // and the Go migrations among them
	inDump         // a file's copy of a table that other files make, or the migrations that a dump among them replaces
	inCreated      // a model from which the program has the table created
	inStrings
	inModels
)

// A sighting is what one source says of a column.
type sighting struct {
	rank    rank
	table   string
	file    string         // that gave the column its type
	guessed bool           // as in [orm.Table]
	dialect schema.Dialect // empty if it is not known
	partial bool           // as in [schema.Table]
	typed   bool
	unique  bool
	faults  []string // the names of rules
	from    *history // nil for a model
}

func (s *sighting) isOutdated() bool { return s.from != nil && s.from.outdated[s.file] }

// sightings are indexed by each form of a table's name, and the column's.
type sightings map[[2]string][]*sighting

func (all sightings) add(c Column, s *sighting) *sighting {
	s.file = c.TypedAt.File
	s.table, s.partial, s.typed, s.unique = c.Table.Name, c.Table.Partial, c.Type.Name != "", c.Unique()
	for _, form := range singulars(s.table) {
		key := [2]string{form, names.Key(c.Name)}
		all[key] = append(all[key], s)
	}
	return s
}

// any reports whether a source of another kind than s has the column, and says of it what accept asks.
func (all sightings) any(c Column, s *sighting, accept func(*sighting) bool) bool {
	same := func(other *sighting) bool {
		return other.rank != s.rank && !other.isOutdated() && accept(other) &&
			(other.dialect == s.dialect || other.dialect == "" || s.dialect == "") &&
			(strings.EqualFold(other.table, s.table) || (other.guessed || s.guessed) && SameTable(other.table, s.table))
	}
	return slices.ContainsFunc(singulars(s.table), func(form string) bool {
		return slices.ContainsFunc(all[[2]string{form, names.Key(c.Name)}], same)
	})
}

// copies reports whether a table of a dump is one that other files have made or altered. A name alone does not
// tell, since two databases may each have their users. But a dump may lag behind, so two thirds of its columns do.
func (all sightings) copies(t *schema.Table, dialect schema.Dialect) bool {
	s, shared, altered := &sighting{rank: inDump, table: t.Name, dialect: dialect}, 0, false
	inOtherFiles := func(other *sighting) bool { return other.rank == inFiles }
	onlyAltered := func(other *sighting) bool { return other.rank == inFiles && other.partial }
	for _, column := range t.Columns {
		c := Column{Column: column, Table: t}
		if all.any(c, s, inOtherFiles) {
			shared, altered = shared+1, altered || all.any(c, s, onlyAltered)
		}
	}
	return altered || 3*shared >= 2*len(t.Columns)
}

// settles reports whether other sources make a fault of s no finding: an earlier one has
// it too, one has the key that is lacking, or migrations have made the column otherwise.
func (all sightings) settles(r Rule, c Column, s *sighting) bool {
	return all.any(c, s, func(other *sighting) bool {
		migrated := other.rank == inFiles || other.rank == inDump || other.rank == inStrings
		return other.rank < s.rank && slices.Contains(other.faults, r.Name) ||
			r.Lack && other.unique && s.rank > inFiles && (migrated || other.rank == inCreated) ||
			r.OfDatabase && s.rank == inModels && migrated && other.typed
	})
}
