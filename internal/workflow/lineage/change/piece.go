package change

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"sort"
	"strings"
)

// A piece is what a baseline's row names: a top-level declaration, or a whole file that is not Go.
type piece struct {
	version    *version
	file       *file
	roots      []ast.Node // its declarations; init and _ may have several
	name       string
	statements []*statement
	declares   map[string]bool // its own name, and those of its parameters, variables and fields
	self       string          // the name of a method's receiver
	twin       *piece          // the same piece in the other version, if it has one

	text, shape string                  // those of its statements
	calls       map[*piece]bool         // the pieces of changed files that it names
	callers     []*piece                // the first few that name it
	call        int                     // the index of the statement in which the first does
	lost        map[string]bool         // the texts of the statements that its twin lacks; nil until they are needed
	differences map[string][]*statement // its hunks; likewise
	became      []*piece                // its heirs; likewise
	indexed     *outline                // likewise
	said        *vocabulary             // likewise
}

// A statement is a simple statement, the head of a block, or a line of a longer expression or of text that is not Go.
type statement struct {
	line, column int
	words        []word // nil outside Go
	// text leaves out what a move changes: layout, letter case, the names of the piece and its receiver, and the qualifiers of changed packages.
	// shape also leaves out what a rename changes: the names of variables, and those that came or went.
	text, shape string
	telling     bool // it has a string, or is not Go, so that it is unlikely to be written twice by chance
	calls       []*piece
	unique      bool   // the twin of its piece lacks it
	after       string // the shape of the last statement before it that the twin has too
}

type word struct {
	kind token.Token
	text string
}

func (s *statement) exact() string  { return s.text }
func (s *statement) shaped() string { return s.shape }

// head is how a statement begins: with the variable or field that it sets, or with return.
func (s *statement) head() string {
	for _, mark := range []string{" := ", " = ", " : ", " "} {
		if head, _, found := strings.Cut(s.text, mark); found {
			return head
		}
	}
	return s.text
}

// onlyCalls reports whether a statement is f(…) or x.f(…) for a piece.
func (s *statement) onlyCalls(p *piece) bool {
	fun, _, isCall := strings.Cut(s.text, " (")
	names := strings.Split(fun, " . ")
	return isCall && !strings.Contains(names[0], " ") && strings.EqualFold(names[len(names)-1], p.bareName())
}

// id is what a statement is known by outside its piece.
func (s *statement) id() string {
	if s.telling {
		return s.shape
	}
	return s.text
}

func (p *piece) dir() string { return path.Dir(p.file.name) }

func (p *piece) calledAs() string { return p.name[max(strings.IndexByte(p.name, '.'), 0):] }

// bareName is its name without a receiver.
func (p *piece) bareName() string { return strings.TrimPrefix(p.calledAs(), ".") }

// body returns the statements after a function's signature, and all those of any other piece.
func (p *piece) body() []*statement {
	if len(p.statements) > 0 && len(p.statements[0].words) > 0 && p.statements[0].words[0].kind == token.FUNC {
		return p.statements[1:]
	}
	return p.statements
}

func (p *piece) uniqueStatements() []*statement {
	return slices.DeleteFunc(slices.Clone(p.body()), func(s *statement) bool { return !s.unique })
}

func (p *piece) add(line, column int) *statement {
	s := &statement{line: line, column: column}
	p.statements = append(p.statements, s)
	return s
}

// addLines adds a statement for each line of a text that is not Go, and that starts at a line and column.
func (p *piece) addLines(text string, line, column int) {
	for content := range strings.Lines(text) {
		if bare := strings.Trim(strings.Join(strings.Fields(strings.ToLower(content)), " "), ",;` "); bare != "" {
			s := p.add(line, column)
			s.text, s.shape, s.telling = bare, bare, true
		}
		line, column = line+1, 1
	}
}

// indexAt returns the index of the statement that holds a place; 0 for one above them all.
func (p *piece) indexAt(line, column int) int {
	after := sort.Search(len(p.statements), func(i int) bool {
		return cmp.Or(cmp.Compare(p.statements[i].line, line), cmp.Compare(p.statements[i].column, max(column, 1))) > 0
	})
	return max(after-1, 0)
}

// statementAt returns an empty statement for an index that has none.
func (p *piece) statementAt(i int) *statement {
	if i < 0 || i >= len(p.statements) {
		return &statement{}
	}
	return p.statements[i]
}

// minTellingString is the length, with its quotes, from which a string tells one statement from another.
const minTellingString = 5

// spell works out the texts, shapes and calls of a piece, which depend on all of the change.
func (c *Change) spell(v *version, p *piece) {
	qualifiers := map[string]string{} // the import paths of the changed packages that the file imports, by name
	for imported, alias := range p.file.imports {
		if name := c.packages[imported]; name != "" {
			qualifiers[cmp.Or(alias, name)] = imported
		}
	}
	var text, shape strings.Builder
	p.calls = map[*piece]bool{}
	for i, s := range p.statements {
		if s.words != nil {
			c.spellStatement(v, p, s, qualifiers)
		}
		v.counts[s.id()]++
		text.WriteString(s.text + "\n")
		shape.WriteString(s.shape + "\n")
		for _, callee := range s.calls {
			if callee.callers == nil {
				callee.call = i
			}
			if !p.calls[callee] && len(callee.callers) < maxHolders {
				callee.callers = append(callee.callers, p)
			}
			p.calls[callee] = true
		}
	}
	p.text, p.shape = text.String(), shape.String()
}

func (c *Change) spellStatement(v *version, p *piece, s *statement, qualifiers map[string]string) {
	var text, shape []string
	home, ownName := v.imports[p.dir()], p.bareName()
	for i := 0; i < len(s.words); i++ {
		w, from := s.words[i], home
		if w.kind != token.IDENT {
			text, shape = append(text, w.text), append(shape, w.text)
			s.telling = s.telling || w.kind == token.STRING && len(w.text) >= minTellingString
			continue
		}
		member := i > 0 && s.words[i-1].kind == token.PERIOD
		local := !member && p.declares[w.text]
		if imported := qualifiers[w.text]; imported != "" && !member && i+2 < len(s.words) && s.words[i+1].kind == token.PERIOD {
			i += 2
			w, from, local = s.words[i], imported, false
		}
		s.calls = append(s.calls, v.named(w.text, from, member, qualifiers)...)
		spelling := strings.ToLower(w.text)
		if local && (w.text == ownName || w.text == p.self) || !member && w.text == p.receiver().name {
			spelling = "_"
		}
		text = append(text, spelling)
		if local || c.renamed[w.text] {
			spelling = "_"
		}
		shape = append(shape, spelling)
	}
	s.calls = slices.DeleteFunc(s.calls, func(callee *piece) bool { return callee == nil || callee == p })
	s.text, s.shape = strings.Join(text, " "), strings.Join(shape, " ")
}

// named returns what a name may stand for, and nil for what it does not. Without types,
// a member may be a method of the package itself or of any that the file imports.
func (v *version) named(name, importPath string, member bool, qualifiers map[string]string) []*piece {
	if !member {
		return []*piece{v.byName[symbol{importPath, name}]}
	}
	methods := []*piece{v.byName[symbol{importPath, "." + name}]}
	for _, imported := range qualifiers {
		methods = append(methods, v.byName[symbol{imported, "." + name}])
	}
	return methods
}

// weight is the amount of code in some statements.
func weight(statements []*statement) int {
	sum := 0
	for _, s := range statements {
		sum += len(s.text)
	}
	return sum
}
