package outline

import (
	"bytes"
	"fmt"
	"go/token"
	"hash/maphash"
	"slices"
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

// A place is where a name is declared.
type place struct {
	file, decl int32
	next       int32 // the place before it with the same name, or 0
}

type shaker struct {
	files  []*File
	places []place          // from index 1
	byName map[uint64]int32 // by the hash of each name not yet reached, its last place; a collision only keeps more
	kept   [][]bool         // by file and declaration
	queue  []place
	// private holds the names of the unexported methods that nothing kept has mentioned yet, with those whose type is kept.
	private map[uint64][]place
}

var seed = maphash.MakeSeed()

func hash(name []byte) uint64 { return maphash.Bytes(seed, name) }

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
	s := newShaker(files, depth)
	s.reachWanted(wanted)
	scopes := make([]*fileScope, len(files))
	for len(s.queue) > 0 {
		at := s.queue[len(s.queue)-1]
		s.queue = s.queue[:len(s.queue)-1]
		f := files[at.file]
		if scopes[at.file] == nil {
			scopes[at.file] = uses.scopeOf(f)
		}
		for part := range f.emptied(f.decls[at.decl]) {
			mentions(part, func(name []byte) {
				s.reach(hash(name))
				s.reachMethods(name)
			}, func(qualifier, name []byte) {
				scopes[at.file].note(qualifier, name)
				s.reachMethods(name)
			})
		}
	}
	var shaken []Shaken
	for i, scope := range scopes {
		if scope != nil {
			shaken = append(shaken, Shaken{i, s.write(i, scope)})
		}
	}
	return shaken
}

func newShaker(files []*File, depth Depth) *shaker {
	count := 0
	for _, f := range files {
		count += len(f.decls)
	}
	s := &shaker{files, make([]place, 1, count+1), make(map[uint64]int32, count/2), make([][]bool, len(files)), nil, map[uint64][]place{}}
	for i, f := range files {
		s.kept[i] = make([]bool, len(f.decls))
		for j, d := range f.decls {
			for _, name := range f.names(d) {
				key := hash(f.text(name))
				s.places = append(s.places, place{int32(i), int32(j), s.byName[key]})
				s.byName[key] = int32(len(s.places) - 1)
			}
			if d.private != (span{}) && depth == Observable {
				s.private[hash(f.text(d.private))] = nil
			}
		}
	}
	delete(s.byName, hash([]byte("_")))
	delete(s.byName, hash([]byte("init")))
	return s
}

func (s *shaker) reachWanted(wanted Names) {
	var seeds []uint64
	var doubtful [][]byte
	for name := range wanted {
		if key := hash([]byte(name)); s.byName[key] != 0 && token.IsExported(name) {
			seeds = append(seeds, key)
		} else {
			doubtful = append(doubtful, []byte(name))
		}
	}
	all := wanted[Everything]
	for _, f := range s.files {
		for _, d := range f.decls {
			for _, piece := range f.names(d) {
				name := f.text(piece)
				// The type checker's complaint about a wrong name mentions those that differ in case alone.
				alike := slices.ContainsFunc(doubtful, func(other []byte) bool { return bytes.EqualFold(name, other) })
				// A method that is declared on an alias belongs to a type of another name.
				if all || alike || d.alias && s.places[s.byName[hash(name)]].next != 0 {
					seeds = append(seeds, hash(name))
				}
			}
		}
	}
	for _, key := range seeds {
		s.reach(key)
	}
}

func (s *shaker) reach(name uint64) {
	last := s.byName[name]
	if last == 0 {
		return
	}
	delete(s.byName, name)
	for i := last; i != 0; i = s.places[i].next {
		at := s.places[i]
		f := s.files[at.file]
		method := hash(f.text(f.decls[at.decl].private))
		if waiting, unmentioned := s.private[method]; unmentioned {
			s.private[method] = append(waiting, at)
		} else {
			s.keep(at)
		}
	}
}

func (s *shaker) reachMethods(name []byte) {
	if 'A' <= name[0] && name[0] <= 'Z' {
		return
	}
	if waiting, unmentioned := s.private[hash(name)]; unmentioned {
		delete(s.private, hash(name))
		for _, at := range waiting {
			s.keep(at)
		}
	}
}

func (s *shaker) keep(at place) {
	if !s.kept[at.file][at.decl] {
		s.kept[at.file][at.decl], s.queue = true, append(s.queue, at)
	}
}

func (s *shaker) write(file int, scope *fileScope) []byte {
	f, size := s.files[file], 64*(len(scope.used)+1)
	for i, d := range f.decls {
		if s.kept[file][i] {
			size += len("const \n")
			for part := range f.emptied(d) {
				size += len(part)
			}
		}
	}
	text := fmt.Appendf(make([]byte, 0, size), "package %s\n", f.Package)
	for _, imp := range f.Imports {
		if scope.used[imp.Path] {
			text = fmt.Appendf(text, "import %s %q\n", imp.Name, imp.Path)
		}
	}
	for i, d := range f.decls {
		if s.kept[file][i] {
			text = append(append(text, d.keyword.String()...), ' ')
			for part := range f.emptied(d) {
				text = append(text, part...)
			}
			text = append(text, '\n')
		}
	}
	return text
}
