package policy

import (
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
)

// The types below are a policy as it is written. The decoder and the JSON Schema
// both read their tags: key is the YAML key, doc its description, and need marks a key that must be given.
// A nil list or pointer, and a text without a position, were not given.

type document struct {
	Extends    text                         `key:"extends" doc:"A policy to start from: a local file, or one in a required Go module. Maps merge by key, lists are replaced, and this file's keys win."`
	Preset     []word[presetWords]          `key:"preset" doc:"The standard to follow: one preset or a list, of which later ones win. Default: recommended."`
	Generator  generatorKeys                `key:"generator" doc:"Where IDs may be minted."`
	Minters    []minterKeys                 `key:"minters" doc:"Functions that give a fresh ID, beyond the built-in catalogue."`
	Schemes    []word[schemeWords]          `key:"schemes" doc:"The schemes allowed. Default: all."`
	Classes    table[anyKey, class]         `key:"classes" doc:"The scheme of each class of entity. prefixed- before a scheme demands a prefix."`
	Prefixes   prefixKeys                   `key:"prefixes" doc:"What prefixes look like, and the files that declare them."`
	Entities   table[entityKey, entityKeys] `key:"entities" doc:"The kinds of record, by name. Names compare without case, spaces or underscores."`
	RequestIDs requestIDKeys                `key:"request-ids" doc:"What is a request ID, beyond the built-in catalogue."`
	Routes     routeKeys                    `key:"routes" doc:"Which routes are internal, and where there are more than the code shows."`
	PublicIDs  []text                       `key:"public-ids" doc:"Deliberate public keys: names, types or route templates."`
	SQL        sqlKeys                      `key:"sql" doc:"Which migrations to read, and how."`
	Rules      levels                       `key:"rules" doc:"The level of a rule, or of a whole analyzer."`
	Services   table[anyKey, serviceKeys]   `key:"services" doc:"Directory trees with levels of their own, by name. The longest matching path wins; all other code is the service named with a single dot."`
	Exclude    []text                       `key:"exclude" doc:"Globs over the files and directories that yield no findings."`
	BuildTags  []text                       `key:"build-tags" doc:"Build tags of the main build."`
	Generated  bool                         `key:"generated" doc:"Check generated files too."`
	Waivers    []waiverKeys                 `key:"waivers" doc:"Loosenings that the ratchet's guard lets through, each only in the change that adds it."`
}

type (
	class  = word[classWords]
	levels = table[ruleWords, word[levelWords]]
)

type generatorKeys struct {
	Packages          []text `key:"packages" doc:"Directories or import paths; /... takes the subtree. Default: any package of this repository named id, ids, idgen or uid."`
	Ports             []text `key:"ports" doc:"Interface methods that mint, beyond those inferred, as importpath.Type.Method."`
	Wiring            []text `key:"wiring" doc:"Packages that may construct the generator, beside main and the providers of wire and fx."`
	AllowDestinations []text `key:"allow-destinations" doc:"Globs over the names of variables and fields that may take an inline ID."`
}

type minterKeys struct {
	Func      text              `key:"func" need:"" doc:"The function, as importpath.Name or importpath.Type.Method."`
	Scheme    word[schemeWords] `key:"scheme" doc:"The scheme of its IDs."`
	PrefixArg *int              `key:"prefix-arg" doc:"The position of its prefix argument, from 0."`
}

type prefixKeys struct {
	Pattern   text         `key:"pattern" doc:"A regular expression that every prefix must match, whole."`
	Separator text         `key:"separator" doc:"What stands between a prefix and the rest; empty when nothing does. Default: _."`
	Registry  []sourceKeys `key:"registry" doc:"Markdown and Go files that declare prefixes, beside entities."`
}

type sourceKeys struct {
	File  text `key:"file" need:"" short:"" doc:"A Markdown or Go file, relative to the policy that names it or in a required Go module."`
	Match text `key:"match" doc:"The names of the Go constants that are prefixes; * stands for the entity."`
	Type  text `key:"type" doc:"The type of the Go constants that are prefixes."`
}

type entityKeys struct {
	Prefix text              `key:"prefix" doc:"The prefix of its IDs."`
	Scheme class             `key:"scheme" doc:"The scheme of its IDs. prefixed- before a scheme demands a prefix."`
	Class  text              `key:"class" doc:"One of classes, which then gives the scheme."`
	Table  text              `key:"table" doc:"Its database table."`
	Types  []text            `key:"types" doc:"Further Go type names of the same entity."`
	Status word[statusWords] `key:"status" doc:"A retired prefix is recognised, but never minted or reused."`
}

type requestIDKeys struct {
	Headers  []text           `key:"headers" doc:"Headers that carry a request ID, added to the built-in ones."`
	Types    []text           `key:"types" doc:"Types whose values are request IDs, as importpath.Name."`
	Funcs    []text           `key:"funcs" doc:"Functions that return a request ID, as importpath.Name or importpath.Type.Method."`
	ByName   word[trustWords] `key:"by-name" doc:"How far the names requestID, reqID and correlationID are trusted. Default: splits."`
	Packages []text           `key:"packages" doc:"Directories or import paths that own the format and may look inside."`
}

type routeKeys struct {
	Internal         []text          `key:"internal" doc:"Globs over the paths that may show record IDs, without method or host."`
	InternalPackages []text          `key:"internal-packages" doc:"Directories or import paths whose routes are all internal."`
	Funcs            []routeFuncKeys `key:"funcs" doc:"Functions that register a route."`
	Specs            []text          `key:"specs" doc:"Globs over the OpenAPI and .proto files that are served, for when no generated code in the repository shows it."`
}

type routeFuncKeys struct {
	Func    text `key:"func" need:"" short:"" doc:"The function, as importpath.Name or importpath.Type.Method."`
	PathArg int  `key:"path-arg" doc:"The position of its path argument, from 0. Default: 0."`
}

type sqlKeys struct {
	Files   []text             `key:"files" doc:"Globs over the migrations. Default: every .sql file outside testdata and vendor."`
	Dialect word[dialectWords] `key:"dialect" doc:"The database that the migrations are written for."`
	Ignore  []columnKeys       `key:"ignore" doc:"Columns to excuse, for migrations whose checksum forbids a comment."`
}

type columnKeys struct {
	Column text `key:"column" need:"" doc:"The column, as table.column."`
	Reason text `key:"reason" need:"" doc:"Why it is excused."`
}

type serviceKeys struct {
	Path      text                `key:"path" doc:"The service's directory. Default: its name."`
	Preset    []word[presetWords] `key:"preset" doc:"Replaces the top-level preset."`
	Rules     levels              `key:"rules" doc:"Levels that win over the top-level ones."`
	Schemes   []word[schemeWords] `key:"schemes" doc:"Replaces the top-level schemes."`
	Generator generatorKeys       `key:"generator" doc:"Each key given replaces the top-level one."`
	SQL       sqlKeys             `key:"sql" doc:"Each key given replaces the top-level one."`
}

type waiverKeys struct {
	Change text `key:"change" need:"" doc:"The loosening, as the guard prints it."`
	Reason text `key:"reason" need:"" doc:"Why it is right."`
}

// A text is a scalar and where it stands.
type text struct {
	value string
	pos   source.Position
}

func (t text) given() bool { return t.pos.File != "" }

// A word is a text that is one of V's words, in lower case.
type word[V vocabulary] struct{ text }

// A table is a map that keeps the order and the positions of its keys.
type table[K vocabulary, V any] struct {
	keys   []text
	values []*V
	index  map[string]int
}

// get returns the value of a key in its canonical form, or nil.
func (t *table[K, V]) get(key string) *V {
	if i, ok := t.index[key]; ok {
		return t.values[i]
	}
	return nil
}

func values(list []text) []string { return lists.Map(list, func(t text) string { return t.value }) }

func positions(list []text) []source.Position {
	return lists.Map(list, func(t text) source.Position { return t.pos })
}

// override returns a list if it was given, and else the one that it would replace.
func override[T any](replaced, list []T) []T {
	if list == nil {
		return replaced
	}
	return list
}
