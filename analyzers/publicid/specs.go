package publicid

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/route/generated"
	"github.com/idlint/idlint/internal/model/route/spec"
	"github.com/idlint/idlint/internal/result/record"
)

// specs reads each file at most once, and only when it is asked for.
type specs struct {
	*policy.Policy
	Served
	texts  map[string]outcome[string]
	parsed map[string]outcome[*spec.Spec]
}

type outcome[T any] struct {
	value T
	err   error
}

func newSpecs(pol *policy.Policy, served Served) *specs {
	return &specs{pol, served, map[string]outcome[string]{}, map[string]outcome[*spec.Spec]{}}
}

func remembered[T any](known map[string]outcome[T], name string, get func(string) (T, error)) (T, error) {
	o, ok := known[name]
	if !ok {
		o.value, o.err = get(name)
		known[name] = o
	}
	return o.value, o.err
}

func (s *specs) text(name string) (string, error) { return remembered(s.texts, name, s.Read) }

// read returns the spec in a file, or nil if it is none.
func (s *specs) read(name string) (*spec.Spec, error) {
	return remembered(s.parsed, name, func(name string) (*spec.Spec, error) {
		text, err := s.text(name)
		if err != nil {
			return nil, err
		}
		return spec.Read(name, text, s.text)
	})
}

// goFiles returns the files of a package. One that cannot be read has failed the package's own check.
func (s *specs) goFiles(importPath string) []generated.File {
	var files []generated.File
	for _, name := range s.Packages[importPath] {
		text, _ := s.text(name)
		files = append(files, generated.File{Name: name, Text: text})
	}
	return files
}

// directed returns the files that the go:generate lines of some Go files could name.
func (s *specs) directed(goFiles []string) map[string]bool {
	named := map[string]bool{}
	for _, file := range goFiles {
		text, _ := s.text(file)
		for _, rest := range strings.Split(text, "//go:generate ")[1:] {
			line, _, _ := strings.Cut(rest, "\n")
			for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\"'=;&", r) }) {
				named[path.Join(path.Dir(file), word)] = true
			}
		}
	}
	return named
}

// isOutside reports whether a file is another repository's.
func isOutside(name string) bool { return filepath.IsAbs(name) }

// serviceSigns returns the sign of a gRPC service that is named for operators.
func serviceSigns(service string) []record.Sign {
	if word, ok := names.Of(service).ForOperators(); ok {
		return []record.Sign{{Name: service, Word: word}}
	}
	return nil
}
