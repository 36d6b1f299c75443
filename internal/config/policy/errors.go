package policy

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// A LoadError is a fault in a policy, a registry or a baseline.
type LoadError struct {
	Position
	Message string // the cause; the cure
}

func (e *LoadError) Error() string { return e.Position.String() + ": " + e.Message }

// String gives file:line:column, as far as they are known, with a path below the working directory shortened.
func (p Position) String() string {
	s := p.File
	if wd, err := os.Getwd(); err == nil {
		if rel, err := filepath.Rel(wd, p.File); err == nil && filepath.IsLocal(rel) {
			s = filepath.ToSlash(rel)
		}
	}
	for _, n := range []int{p.Line, p.Column} {
		if n == 0 {
			break
		}
		s += fmt.Sprint(":", n)
	}
	return s
}

// maxFaults is how many errors one load reports.
const maxFaults = 20

// faults collects errors, so that one run names all that is wrong.
type faults struct{ list []*LoadError }

func (f *faults) full() bool { return len(f.list) >= maxFaults }

func (f *faults) addf(pos Position, format string, args ...any) {
	if f.full() {
		return
	}
	fault := &LoadError{pos, fmt.Sprintf(format, args...)}
	if !slices.ContainsFunc(f.list, func(e *LoadError) bool { return *e == *fault }) {
		f.list = append(f.list, fault)
	}
}

func (f *faults) err() error {
	errs := make([]error, len(f.list))
	for i, fault := range f.list {
		errs[i] = fault
	}
	return errors.Join(errs...)
}
