package change

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
)

// Functions that are written from one pattern share most of their text. What tells them from a function that was
// renamed is their topic: the words of their names, where those return in what they do.
//
//	func DeleteUser() { store.Users.Delete(id) }    is not    func CreateInvoice() { store.Invoices.Create(id) }
//	                                                but is    func RemoveUser() { store.Users.Delete(id) }

// maxRounds is how many layers of callers are parted because what they call was.
const maxRounds = 4

// partLookAlikes undoes the pairs that only look alike.
func (c *Change) partLookAlikes() {
	for round, parted := 0, true; parted; round++ {
		c.findRenames()
		parted = false
		for _, p := range c.old.pieces {
			if round < maxRounds && p.twin != nil && c.lookAlike(p, p.twin) {
				p.twin.twin, p.twin, parted = nil, nil, true
			}
		}
	}
}

// findRenames works out which names may have another in the other version, given the pairs so far.
func (c *Change) findRenames() {
	c.entityWords = map[string]bool{}
	for _, v := range []*version{c.old, c.now} {
		v.follows = map[string]bool{}
		for name := range v.declared() {
			v.follows[name] = c.renamed[name]
		}
		for _, p := range v.pieces {
			p.said = nil
			if p.twin == nil {
				delete(v.follows, p.bareName())
			}
		}
		for _, p := range v.pieces {
			if p.twin == nil || p.bareName() == p.twin.bareName() {
				continue
			}
			v.follows[p.bareName()] = true
			if p.isType() && unrelated(p, p.twin) {
				maps.Copy(c.entityWords, stems(p.name))
			}
		}
	}
}

func (p *piece) isType() bool { return len(p.roots) > 0 && syntax.Is[*ast.TypeSpec](p.roots[0]) }

func (p *piece) isVariable() bool { return len(p.roots) > 0 && syntax.Is[*ast.ValueSpec](p.roots[0]) }

// lookAlike reports whether two pieces are about different things. Messages and variables follow a function's name
// when that is put into other words, so they count only if the names have nothing in common.
func (c *Change) lookAlike(old, now *piece) bool {
	if old.text == now.text || old.name == now.name && old.file.pkg == now.file.pkg {
		return false
	}
	hasOwnTopic := func(p, other *piece) bool {
		mine, theirs := c.vocabulary(p), c.vocabulary(other)
		for word := range mine.title {
			if !c.entityWords[word] && !theirs.title[word] && !theirs.all[word] && (mine.code[word] || mine.prose[word] && unrelated(old, now)) {
				return true
			}
		}
		return false
	}
	return hasOwnTopic(old, now) && hasOwnTopic(now, old)
}

// strangers reports whether nothing but their text relates two pieces: neither a word of their names, nor a caller.
func strangers(old, now *piece) bool {
	keepsCall := func(caller *piece) bool {
		return caller.twin != nil && slices.ContainsFunc(caller.twin.statements, func(s *statement) bool {
			return !s.unique && slices.Contains(s.calls, now)
		})
	}
	return unrelated(old, now) && !slices.ContainsFunc(old.callers, keepsCall)
}

// A vocabulary is the stems of the words in a piece.
type vocabulary struct {
	title map[string]bool // of its name, its receiver's and its package's
	code  map[string]bool // of the strings that it works with, and of what it names that was not merely renamed
	prose map[string]bool // of its messages and variables
	all   map[string]bool
}

func (c *Change) vocabulary(p *piece) *vocabulary {
	if p.said != nil {
		return p.said
	}
	v := &vocabulary{stems(p.file.pkg + " " + p.name), map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, s := range p.statements {
		// What has only come from or gone to another piece says nothing about this one.
		moved := c.old.counts[s.id()] == c.now.counts[s.id()]
		isMessage := slices.ContainsFunc(s.words, func(w word) bool { return w.kind == token.IDENT && speaks().MatchString(w.text) })
		for i, w := range s.words {
			if w.kind != token.IDENT && w.kind != token.STRING {
				continue
			}
			words, member := stems(w.text), i > 0 && s.words[i-1].kind == token.PERIOD
			maps.Copy(v.all, words)
			switch {
			case moved:
			case !member && (w.text == p.bareName() || w.text == p.receiver().name || c.isPackage[w.text] && !p.declares[w.text]):
			case !member && p.declares[w.text] || w.kind == token.STRING && isMessage:
				maps.Copy(v.prose, words)
			case !p.version.follows[w.text]:
				maps.Copy(v.code, words)
			}
		}
		if s.words == nil && p.file.pkg != "" { // a line of a long string
			maps.Copy(v.all, stems(s.text))
			if !moved {
				maps.Copy(v.code, stems(s.text))
			}
		}
	}
	p.said = v
	return v
}

var ending = lazy.Regexp(`(ies|ing|ed|es|[esy])$`)

// stems returns the words of a name or a text, cut so that delete and deleting, or entry and entries, are one.
func stems(text string) map[string]bool {
	set := map[string]bool{}
	for _, word := range names.Of(text) {
		set[ending().ReplaceAllString(word, "")] = true
	}
	return set
}

func inCommon(a, b map[string]bool) (count int) {
	for word := range a {
		if b[word] {
			count++
		}
	}
	return count
}

// unrelated reports whether the names of two pieces have no word in common.
func unrelated(a, b *piece) bool { return inCommon(stems(a.bareName()), stems(b.bareName())) == 0 }
