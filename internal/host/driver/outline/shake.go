package outline

import (
	"fmt"
	"go/token"
	"strings"
)

// Everything stands, among names, for all of a package.
const Everything = "."

// A Names is a set of top-level names of one package.
type Names map[string]bool

// A Shaken is a file with only some of its declarations, and only the imports that they use.
type Shaken struct {
	File int // its index among the package's
	Text []byte
}

type declIndex struct{ file, decl int }

type shaker struct {
	files  []*File
	byName map[string][]declIndex // the names not yet reached
	texts  [][][]byte             // by file and declaration; nil for one that is not kept
	queue  []declIndex
	// private holds the names of the unexported methods that nothing kept has mentioned yet, with those whose type is kept.
	private map[string][]declIndex
}

// A Depth says how much of a type is kept.
type Depth int

const (
	// AllMethods keeps each type with all its methods.
	AllMethods Depth = iota
	// Observable leaves out the unexported methods that no kept interface or initialiser names. No importer
	// can tell, and their signatures are what reaches most of a library's insides.
	Observable
)

// Shake returns the declarations that give the wanted names of a package their types, methods and values.
// It tells uses what they need of other packages. The result shares no memory with the files.
func Shake(files []*File, wanted Names, depth Depth, uses *Uses) []Shaken {
	s := &shaker{files: files, byName: map[string][]declIndex{}, texts: make([][][]byte, len(files)), private: map[string][]declIndex{}}
	var aliases []string
	for i, f := range files {
		s.texts[i] = make([][]byte, len(f.Decls))
		for j, d := range f.Decls {
			for _, name := range d.Names {
				s.byName[name] = append(s.byName[name], declIndex{i, j})
			}
			if d.private != nil && depth == Observable {
				s.private[string(d.private)] = nil
			}
			if d.Alias {
				aliases = append(aliases, d.Names...)
			}
		}
	}
	delete(s.byName, "_")
	delete(s.byName, "init")
	for _, name := range s.seeds(wanted, aliases) {
		s.reach([]byte(name))
	}
	scopes := make([]*fileScope, len(files))
	for len(s.queue) > 0 {
		at := s.queue[0]
		s.queue = s.queue[1:]
		if scopes[at.file] == nil {
			scopes[at.file] = uses.scopeOf(files[at.file])
		}
		mentions(s.texts[at.file][at.decl], func(name []byte) {
			s.reach(name)
			s.reachMethods(name)
		}, func(qualifier, name []byte) {
			scopes[at.file].note(qualifier, name)
			s.reachMethods(name)
		})
	}
	var shaken []Shaken
	for i, scope := range scopes {
		if scope != nil {
			shaken = append(shaken, Shaken{i, s.write(i, scope)})
		}
	}
	return shaken
}

func (s *shaker) seeds(wanted Names, aliases []string) (seeds []string) {
	for name := range wanted {
		if s.byName[name] != nil && token.IsExported(name) {
			seeds = append(seeds, name)
			continue
		}
		// The type checker's complaint about a wrong name mentions those that differ in case alone.
		for declared := range s.byName {
			if name == Everything || strings.EqualFold(declared, name) {
				seeds = append(seeds, declared)
			}
		}
	}
	for _, name := range aliases {
		// A method that is declared on an alias belongs to a type of another name.
		if len(s.byName[name]) > 1 {
			seeds = append(seeds, name)
		}
	}
	return seeds
}

func (s *shaker) reach(name []byte) {
	places, ok := s.byName[string(name)]
	if !ok {
		return
	}
	delete(s.byName, string(name))
	for _, at := range places {
		method := s.files[at.file].Decls[at.decl].private
		if waiting, unmentioned := s.private[string(method)]; unmentioned {
			s.private[string(method)] = append(waiting, at)
		} else {
			s.keep(at)
		}
	}
}

func (s *shaker) reachMethods(name []byte) {
	if waiting, unmentioned := s.private[string(name)]; unmentioned {
		delete(s.private, string(name))
		for _, at := range waiting {
			s.keep(at)
		}
	}
}

func (s *shaker) keep(at declIndex) {
	if f := s.files[at.file]; s.texts[at.file][at.decl] == nil {
		s.texts[at.file][at.decl], s.queue = f.text(f.Decls[at.decl]), append(s.queue, at)
	}
}

func (s *shaker) write(file int, scope *fileScope) []byte {
	f := s.files[file]
	size := 0
	for _, decl := range s.texts[file] {
		size += len(decl) + 1
	}
	text := fmt.Appendf(make([]byte, 0, size+64*(len(scope.used)+1)), "package %s\n", f.Package)
	for _, imp := range f.Imports {
		if scope.used[imp.Path] {
			text = fmt.Appendf(text, "import %s %q\n", imp.Name, imp.Path)
		}
	}
	for _, decl := range s.texts[file] {
		if decl != nil {
			text = append(append(text, decl...), '\n')
		}
	}
	return text
}
