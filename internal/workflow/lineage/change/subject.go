package change

import (
	"go/token"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/result/finding"
)

// A subject may hold the repository's own names, which a refactoring changes. These are the ways to compare two.

// exactSubject leaves out only a module's major version, since to upgrade a library adds no violation.
func exactSubject(s *spot) string {
	if s.path != "" {
		return s.Subject
	}
	return majorVersion().ReplaceAllString(s.Subject, "$1")
}

var majorVersion = lazy.Regexp(`/v\d+([./])`)

// libraryOf gives the package of a subject that is a function: uuid.New().String() may be respelled as uuid.NewString().
func libraryOf(s *spot) string { return function().ReplaceAllString(exactSubject(s), "$1") }

var function = lazy.Regexp(`^(\w[\w.-]*/[\w./-]+)\.[A-Z]\w*$`)

var identifier = lazy.Regexp(`[\pL_][\pL\pN_]*`)

// subjectWithoutNames returns a function that gives a subject without the names that a rename or a move changes:
// that of its own declaration, the import path or name of a changed package, and a name that came or went.
func (c *Change) subjectWithoutNames() func(*spot) string {
	known := map[*finding.Finding]string{}
	return func(s *spot) string {
		if _, ok := known[s.Finding]; !ok {
			rest, last := s.Subject, strings.LastIndexByte(s.Subject, '/')+1
			if dot := strings.IndexByte(rest[last:], '.'); dot >= 0 && c.packages[rest[:last+dot]] != "" {
				rest = rest[last+dot:]
			}
			known[s.Finding] = identifier().ReplaceAllStringFunc(rest, func(name string) string {
				if c.renamed[name] || c.old.follows[name] || c.now.follows[name] || c.isPackage[name] || slices.Contains(strings.Split(s.Declaration, "."), name) {
					return "_"
				}
				return name
			})
		}
		return known[s.Finding]
	}
}

// memberOfRenamedType gives the member of a subject such as Order.ID, if its type is new or may have become a new one.
// The type's old name may live on as that of something else.
func (c *Change) memberOfRenamedType(s *spot) string {
	if owner, member, ok := strings.Cut(s.Subject, "."); ok && token.IsIdentifier(owner) && (s.old || c.renamed[owner]) {
		return "." + member
	}
	return s.Subject
}
