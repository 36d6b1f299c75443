package source

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lists"
)

// A Position is a place in a file. What is not known of it is zero.
type Position struct {
	File         string // absolute
	Line, Column int
}

// From gives file:line:column, as far as they are known, with the file as seen from dir.
func (p Position) From(dir string) string {
	return Relative(dir, p.File) + p.numbers()
}

func (p Position) numbers() string {
	switch {
	case p.Line == 0:
		return ""
	case p.Column == 0:
		return fmt.Sprintf(":%d", p.Line)
	}
	return fmt.Sprintf(":%d:%d", p.Line, p.Column)
}

// String is [Position.From] the working directory, for a file below that. Any other keeps its whole path.
func (p Position) String() string {
	if wd, err := os.Getwd(); err == nil && filepath.IsAbs(p.File) && Inside(p.File, wd) {
		return p.From(wd)
	}
	return p.File + p.numbers()
}

// A Problem is a reason why idlint cannot do all of its job, such as a fault in the policy or code that does not compile.
type Problem struct {
	Position
	Message string // the cause; the remedy
	Tags    string // the build tags, joined by commas, whose lack is the cause
}

func (p Problem) Error() string { return p.Position.String() + ": " + p.Message }

// Text returns the problem with its place as seen from dir, safe to print.
func (p Problem) Text(dir string) string {
	if p.File == "" {
		return display.Lines(p.Message)
	}
	return display.Line(p.From(dir)) + ": " + display.Lines(p.Message)
}

// Compare puts problems with a place first, as they are the causes of some that have none.
func (p Problem) Compare(q Problem) int {
	if (p.File == "") != (q.File == "") {
		return cmp.Compare(q.File, p.File)
	}
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column), cmp.Compare(p.Message, q.Message))
}

// Problems splits errors, which may be nil or joined, into their causes.
func Problems(errs ...error) []Problem {
	var problems []Problem
	for _, err := range errs {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			problems = append(problems, Problems(joined.Unwrap()...)...)
		} else if problem, ok := errors.AsType[Problem](err); ok {
			problems = append(problems, problem)
		} else if err != nil {
			problems = append(problems, Problem{Message: err.Error()})
		}
	}
	return problems
}

// Join is the reverse of [Problems].
func Join(problems []Problem) error {
	return errors.Join(lists.Map(problems, func(p Problem) error { return p })...)
}

// ProblemIn returns a problem of a file as a whole.
func ProblemIn(file, format string, args ...any) Problem {
	return Problem{Position: Position{File: file}, Message: fmt.Sprintf(format, args...)}
}

// ProblemAt returns the problem at a place in a parsed file, whatever its //line directives say.
func ProblemAt(fset *token.FileSet, pos token.Pos, message string) Problem {
	at := fset.PositionFor(pos, false)
	return Problem{Position: Position{File: at.Filename, Line: at.Line, Column: at.Column}, Message: message}
}
