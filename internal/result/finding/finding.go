// Package finding describes one violation of a rule.
package finding

import (
	"fmt"
	"path"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
)

// A Finding is one violation of a rule.
type Finding struct {
	source.Site
	Rule    string
	Message string // without the rule's name
	// Subject is what the rule resolved, never wording. With the rule, the declaration and the file's directory, it identifies the finding in a baseline.
	Subject string
	// Served is, of a route, the path that clients request: its subject below the prefixes of its groups and mounts.
	Served string
	// TableColumn is, of a column, table.column as the schema has them in the end. Its subject may have earlier names.
	TableColumn string
	// Secret says that the mint serves as a secret, and so must not come from the generator at all.
	Secret bool
	// For is set on a stand-in: it is the finding outside Go that this one tells of, for hosts that can show only Go.
	For *Finding
	Fix *Fix
	// Trail is the part of the trace that the package which reports the finding knows. It is nil once Trace is set.
	Trail *Trail
	// Trace leads from the origin of the finding's value to its use. It is empty if the value is made on the finding's line.
	Trace []Step

	// The fields below are set when it is judged.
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

// A Fix resolves a finding by editing the finding's own file.
type Fix struct {
	Title string
	Edits []Edit
	// Cleanup removes what only the fixed code used. It is added to Edits if every finding that shares it is open.
	Cleanup []Edit
	// Adds is the import that Edits add, if any, and Frees has the paths of those that Cleanup removes.
	Adds  Import
	Frees []string
	// Generator is the parameter, or the receiver's field, that the new code mints from and that must not be nil: s.ids.
	Generator string
	// Then is a step that the user must take afterwards.
	Then string
}

// An Import is a package under the name that a file gives it.
type Import struct{ Name, Path string }

// An Edit replaces the bytes from Start up to End. Findings of one file may hold equal edits, to be applied once.
type Edit struct {
	Start, End int
	Text       string
}

// Key is the finding's identity in a baseline.
func (f Finding) Key() baseline.Key {
	return baseline.Key{Package: path.Dir(f.File), Declaration: f.Declaration, Rule: f.Rule, Subject: f.Subject}
}

// UnseenRule is the rule that reports what idlint knows that it could not judge. Any reader of code may give its findings.
const UnseenRule = "idlint/unseen"

// Unseen returns a finding of [UnseenRule].
func Unseen(at source.Site, subject, format string, args ...any) Finding {
	return Finding{Site: at, Rule: UnseenRule, Subject: subject, Message: fmt.Sprintf(format, args...)}
}
