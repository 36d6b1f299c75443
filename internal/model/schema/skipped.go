package schema

import (
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// A Skipped is a statement that was not understood. Its Name is its first words.
type Skipped struct {
	Mark
	// Harmless says that it cannot define a column all the same.
	Harmless bool
}

var (
	definesColumns = lazy.Regexp(`(?is)\bcreate\b[\w\s]{0,40}\btable\b|\balter\s+table\b.*\b(add|modify|change|type|default)\b`)
	makesPartition = lazy.Regexp(`(?i)\bcreate\s+table\s[^(;]*\spartition\s+of\s`)
	namesDDL       = lazy.Regexp(`(?i)\b(create|alter|drop)\s`)
)

func (r *reader) skipped(tokens sqltoken.Cursor) Skipped {
	first := tokens[0]
	line, _, _ := strings.Cut(r.Text[first.Pos:tokens[min(len(tokens), 3)-1].End()], "\n")
	start := strings.Fields(line)
	at := r.locate(first.Pos, first.End())
	at.Name = strings.ToLower(strings.Join(start, " "))
	// EXECUTE format('DROP INDEX %I', name) shows what it does, and EXECUTE statement does not.
	text := r.Text[first.Pos:tokens[len(tokens)-1].End()]
	hidden := first.IsAny("execute", "exec") && !namesDDL().MatchString(text)
	defines := definesColumns().MatchString(makesPartition().ReplaceAllString(text, ""))
	return Skipped{at, !first.IsAny("create", "alter", "rename") && !hidden && !defines}
}
