package flow

import (
	"cmp"
	"go/token"
	"slices"
	"sort"
)

// A search finds the definitions of one variable that reach its uses, by walking the graph backwards.
//
// Where paths with different definitions meet, it makes one that merges them, as SSA form does with a φ-node.
// The blocks of a loop that assigns nothing share a merge: Tarjan's algorithm finds them. So each block is visited once.
type search struct {
	*Tracer
	local   *local
	defs    map[*block][]*def // in the order that they happen
	barred  map[edge]bool
	entries map[*block]*entry
	stack   []*entry
}

// An edge leads from one block to another.
type edge struct{ from, to *block }

// An entry is what is known of the variable at the start of a block.
type entry struct {
	def        *def   // once done; nil if nothing reaches
	incoming   []*def // from outside the block's loop
	index, low int    // on the stack: its own, and the lowest that it leads back to
	done       bool
}

func (t *Tracer) newSearch(l *local) *search {
	s := &search{Tracer: t, local: l, defs: map[*block][]*def{}, entries: map[*block]*entry{}}
	for _, d := range l.defs {
		if d.kind != escapes {
			s.place(d)
		}
	}
	return s
}

func (s *search) place(d *def) {
	b := s.blockAt(d.fn, d.at-1)
	s.defs[b] = inOrder(s.defs[b], d)
}

// inOrder inserts a definition into a list that is sorted by position.
func inOrder(defs []*def, d *def) []*def {
	return slices.Insert(defs, sort.Search(len(defs), func(i int) bool { return defs[i].at > d.at }), d)
}

// ordered returns the definition that fn's own control flow takes to pos, or nil.
func (s *search) ordered(fn *Function, pos token.Pos) *def {
	b := s.blockAt(fn, pos)
	defs := s.defs[b]
	if next := sort.Search(len(defs), func(i int) bool { return defs[i].at > pos }); next > 0 {
		return merged(defs[next-1 : next])
	}
	return s.enter(b).def
}

func (s *search) enter(b *block) *entry {
	if e := s.entries[b]; e != nil {
		return e
	}
	e := &entry{index: len(s.stack), low: len(s.stack)}
	s.entries[b], s.stack = e, append(s.stack, e)
	if b.Index == 0 && b.fn != s.local.fn && b.fn.Outer != nil {
		e.incoming = append(e.incoming, s.captured(b.fn))
	}
	for _, pred := range b.preds {
		if s.barred[edge{pred, b}] {
			continue
		}
		if defs := s.defs[pred]; len(defs) > 0 {
			e.incoming = append(e.incoming, defs[len(defs)-1])
		} else if before := s.enter(pred); before.done {
			e.incoming = append(e.incoming, before.def)
		} else {
			e.low = min(e.low, before.low)
		}
	}
	if e.low == e.index {
		s.finish(e.index)
	}
	return e
}

// finish gives all the entries from an index of the stack on, which lead to each other, their one definition.
func (s *search) finish(index int) {
	var incoming []*def
	for _, e := range s.stack[index:] {
		incoming = append(incoming, e.incoming...)
	}
	d := merged(incoming)
	for _, e := range s.stack[index:] {
		*e = entry{def: d, done: true}
	}
	s.stack = s.stack[:index]
}

// merged returns the definition that is any of the given ones, or nil if there is none.
func merged(defs []*def) *def {
	var distinct []*def
	seen := map[*def]bool{}
	for _, d := range defs {
		if d != nil && d.kind != bars && !seen[d] {
			distinct, seen[d] = append(distinct, d), true
		}
	}
	switch len(distinct) {
	case 0:
		return nil
	case 1:
		return distinct[0]
	}
	slices.SortStableFunc(distinct, func(a, b *def) int { return cmp.Compare(a.at, b.at) })
	return &def{kind: merges, at: distinct[0].at, merged: distinct}
}
