package outline

import "cmp"

// Uses gathers the names that a package may take from its imports. It errs
// towards more, since it knows nothing of local declarations that hide an import.
type Uses struct {
	// PackageName returns the name of the package that an import path, as written, stands for.
	PackageName func(path string) string
	ByPath      map[string]Names
}

// Add notes all that a file uses.
func (u *Uses) Add(src []byte) {
	f, _ := ParseHeader(src)
	mentions(src, func([]byte) {}, u.scopeOf(f).note)
}

// A fileScope is the imports of one file.
type fileScope struct {
	uses  *Uses
	paths map[string]string // by the name in the file
	used  map[string]bool   // by path
}

func (u *Uses) scopeOf(f *File) *fileScope {
	s := &fileScope{u, make(map[string]string, len(f.Imports)), map[string]bool{}}
	for _, imp := range f.Imports {
		if imp.Name == "." {
			s.use(imp.Path, []byte(Everything))
		} else {
			s.paths[cmp.Or(imp.Name, u.PackageName(imp.Path), imp.Path)] = imp.Path
		}
	}
	return s
}

func (s *fileScope) note(qualifier, name []byte) {
	if path, ok := s.paths[string(qualifier)]; ok {
		s.use(path, name)
	}
}

func (s *fileScope) use(path string, name []byte) {
	if s.uses.ByPath[path] == nil {
		s.uses.ByPath[path] = Names{}
	}
	s.used[path] = true
	if !s.uses.ByPath[path][string(name)] {
		s.uses.ByPath[path][string(name)] = true
	}
}

// mentions visits each identifier in src that may refer to a top-level declaration: alone, or selected from another.
// The qualifier is nil for one that is selected from any other expression.
func mentions(src []byte, alone func(name []byte), selected func(qualifier, name []byte)) {
	var previous []byte
	for l := newLexer(src); l.kind != eof; {
		switch l.kind {
		case word:
			previous = l.text()
			// Of two words in a row, the first is a keyword or is being declared.
			l.next()
			if l.kind != word {
				alone(previous)
			}
			continue
		case '.':
			l.next()
			if l.kind == word {
				selected(previous, l.text())
			}
		}
		previous = nil
		l.next()
	}
}
