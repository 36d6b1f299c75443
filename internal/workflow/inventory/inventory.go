// Package inventory says which schemes, generators and prefixes each service uses, and where.
// Inventories are stored as JSON, and those of many repositories or shards merge into one.
package inventory

// Version is the newest format that this release reads, and the one that it writes.
// New fields may appear within a version.
const Version = 1

// An Inventory describes some repositories.
type Inventory struct {
	Version      int          `json:"version"`
	Repositories []Repository `json:"repositories"`
	Errors       []string     `json:"errors"` // why it is incomplete
}

// A Repository is the code under one policy.
type Repository struct {
	Name   string `json:"name"`
	Policy string `json:"policy"` // the policy's digest, on which shards must agree
	// Commit and Date, in RFC 3339, are those of the checkout, if it is one. A shallow one lacks the start of each history.
	Commit  string `json:"commit,omitempty"`
	Date    string `json:"date,omitempty"`
	Shallow bool   `json:"shallow,omitempty"`

	Services []Service `json:"services"`
	Missing  []string  `json:"missing"` // the services that are left to other shards, or not checked out

	Registry []Declaration `json:"registry"`
}

// A Place is a line of a file, whose path is relative to the policy.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// A Declaration gives a prefix to an entity.
type Declaration struct {
	Prefix  string `json:"prefix"`
	Entity  string `json:"entity"`
	Retired bool   `json:"retired,omitempty"`
	Alias   bool   `json:"alias,omitempty"` // a constant that is defined as another
	Place
}

// A Service is what was found in one service.
type Service struct {
	Name  string `json:"name"`
	Path  string `json:"path"`
	Files int    `json:"files"` // how many were checked
	// These count what else was there to look at. Routes is nil in an inventory of a release that counted none of them.
	Excluded int     `json:"excluded"`
	Routes   *Routes `json:"routes,omitempty"`
	Tables   int     `json:"tables"`

	Mints    []Mint      `json:"mints"`
	Prefixes []PrefixUse `json:"prefixes"`
	Columns  []Column    `json:"columns"`
	Rules    []RuleState `json:"rules"`
	// SharedPrefixes are those whose collision a directive in this service excuses.
	SharedPrefixes []string `json:"sharedPrefixes"`

	Debt    []Finding `json:"baselined"`
	History []Point   `json:"history"` // oldest first
}

// A Finding is one that a baseline holds.
type Finding struct {
	Rule    string `json:"rule"`
	Message string `json:"message"`
	Place
}

// A Point is how many findings a service's baseline allowed at the end of a day on which it changed.
type Point struct {
	Date  string `json:"date"` // as 2006-01-02, in UTC
	Count int    `json:"count"`
}

// Routes counts the routes that were seen.
type Routes struct {
	Public   int `json:"public"`
	Internal int `json:"internal"`
}

// A Mint is a place that makes a fresh ID.
type Mint struct {
	Func   string `json:"func"`
	Scheme string `json:"scheme"` // "unknown" where the code does not show it
	Kind   Kind   `json:"kind"`
	Place
}

// A Kind says how a place comes by its ID.
type Kind string

const (
	Inline      Kind = "inline"           // it calls a library, outside any generator package
	ByGenerator Kind = "by generator"     // it calls a generator package
	InGenerator Kind = "inside generator" // it is part of a generator package
)

// A PrefixUse is a place that uses a prefix.
type PrefixUse struct {
	Prefix string `json:"prefix"`
	Entity string `json:"entity,omitempty"` // where the code shows it
	// Constructor says that Entity is the X of a function New<X>ID.
	Constructor bool `json:"constructor,omitempty"`
	// Aliases are other names of Entity, where the prefix is unregistered: its types, and the record that the ID is of.
	Aliases []string `json:"aliases,omitempty"`
	Place
}

// A Column is an ID column of a database schema.
type Column struct {
	Table  string `json:"table"`
	Column string `json:"column"`
	Type   string `json:"type"`
	Place
}

// A RuleState is how far a service has come with one rule.
type RuleState struct {
	Rule      string `json:"rule"`
	Level     string `json:"level"`
	Open      int    `json:"open"`
	Baselined int    `json:"baselined"`
	Ignored   int    `json:"ignored"`
	Needs     string `json:"needs,omitempty"`  // the policy key for want of which the rule, though on, is idle
	Misses    string `json:"misses,omitempty"` // what the service has none of, if the rule had nothing to look at
}
