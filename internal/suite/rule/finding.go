package rule

import (
	"cmp"

	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
)

// A Site is a span of a file. Lines and columns count from 1, columns in bytes, and the end is exclusive.
type Site struct {
	File                             string // relative to the policy's root, with forward slashes
	Line, Column, EndLine, EndColumn int
}

// Compare orders sites by file and position.
func (s Site) Compare(t Site) int {
	return cmp.Or(cmp.Compare(s.File, t.File), cmp.Compare(s.Line, t.Line), cmp.Compare(s.Column, t.Column))
}

// A Finding is one violation of a rule.
type Finding struct {
	Site
	Rule    string
	Message string // without the rule's name
	// Declaration and Subject, with the rule and the file's directory, identify the finding in a baseline.
	Declaration string // the enclosing top-level declaration; outside Go, the file's base name
	Subject     string // what the rule resolved, never wording
	Fix         *Fix

	// The fields below are set by [Judge].
	Service string
	Level   policy.Level
	Status  Status
}

// A Status says what became of a finding.
type Status int

const (
	Open Status = iota
	Baselined
	Ignored
)

// Fails reports whether the finding fails a run.
func (f Finding) Fails() bool { return f.Status == Open && f.Level >= policy.Ratchet }

// Text is the message as every host prints it.
func (f Finding) Text() string { return f.Message + " [" + f.Rule + "]" }

// A Fix mends a finding by editing the finding's own file.
type Fix struct {
	Title string
	Edits []Edit
	// Cleanup removes what only the fixed code used. [Judge] adds it to Edits if every finding that shares it is open.
	Cleanup []Edit
}

// An Edit replaces the bytes from Start up to End. Findings of one file may hold equal edits, to be applied once.
type Edit struct {
	Start, End int
	Text       string
}

// A Sheet is all that the rules learn from one package, or from the files that are not Go.
// It is plain data that holds no absolute path and depends on neither the date nor a baseline, so it can be cached.
type Sheet struct {
	Dir        string    // relative; empty for files that are not Go
	Path       string    // the package's import path
	Findings   []Finding // not yet judged
	Directives []ignore.Directive
	Files      []File
	// Declarations are the names that findings of this package could have as their Declaration.
	Declarations []string
	Mints        []MintUse
	Prefixes     []PrefixUse
	SeesClaimsOf []string // the packages, imported to any depth, that mint a prefix which the registry lacks
	Columns      []ColumnUse
	// Skipped counts what could not be read, by a plural noun phrase: "SQL statements not understood".
	Skipped map[string]int
}

// A File is a file that the rules were given.
type File struct {
	Path    string // relative
	LeftOut string // why nothing is reported in it, as in [scope.File]; empty if it is checked
}

// A MintUse is a place that makes a fresh ID: by a library's minter or through a generator package.
type MintUse struct {
	Site
	Func        string // importpath.Name or importpath.Type.Name
	Scheme      catalog.Scheme
	Library     bool // Func is a catalogued or configured minter, not a function around one
	InGenerator bool // the site lies in a generator package
	// Wrapper is the exported function that returns this ID to its callers, if any: the mark of a generator.
	Wrapper string
}

// A PrefixUse is a constant used as a prefix.
type PrefixUse struct {
	Site
	Declaration string
	Prefix      string
	Entity      string // whose ID it becomes, where the code shows it
	Record      string // the entity of the struct whose own ID it becomes, if any
	Constructor bool   // Entity is the X of a New<X>ID function
	// Const is the Go constant that holds the prefix, if there is one; ConstPackage is
	// its import path, and ConstType its named type, if any.
	Const, ConstPackage, ConstType string
}

// A ColumnUse is an ID column of a schema.
type ColumnUse struct {
	Site
	Table, Column, Type string
}
