package change

import (
	"path"
	"slices"
	"strings"
)

// A pieceKey holds what two pieces must share to be paired at one step.
type pieceKey struct{ place, name, code string }

// minShapeStatements is the size from which a shape alone shows that two pieces are one. Small functions are all alike.
const minShapeStatements = 5

// pairings are the steps of pairing, the surest first.
var pairings = []func(*piece) pieceKey{
	// It stayed, whatever was done to it.
	func(p *piece) pieceKey { return pieceKey{p.file.name, p.name, ""} },
	func(p *piece) pieceKey { return pieceKey{p.dir(), p.name, ""} },
	// It moved or was renamed. Of many equal ones, each takes that from the directory of the same name.
	func(p *piece) pieceKey { return pieceKey{path.Base(p.dir()), p.name, p.text} },
	func(p *piece) pieceKey { return pieceKey{"", p.name, p.text} },
	func(p *piece) pieceKey { return pieceKey{p.dir(), "", p.text} },
	func(p *piece) pieceKey { return pieceKey{"", "", p.text} },
	// And so were the names in it.
	func(p *piece) pieceKey { return pieceKey{p.dir(), "", p.shape} },
	func(p *piece) pieceKey { return pieceKey{"", p.name, p.shape} },
	func(p *piece) pieceKey {
		if len(p.statements) < minShapeStatements {
			return pieceKey{}
		}
		return pieceKey{"", "", p.shape}
	},
}

func marry(old, now *piece) { old.twin, now.twin = now, old }

// pair gives each piece its twin, if it has one.
func (c *Change) pair() {
	old, now := c.old.pieces, c.now.pieces
	for _, key := range pairings {
		old, now = pairBy(old, now, key, marry)
	}
	// What is left of a type or a package that moved has gone with the rest, however it was edited.
	for _, owner := range []func(*piece) scope{(*piece).receiver, (*piece).pkg} {
		moved := c.moved(owner)
		old, now = pairBy(old, now, func(p *piece) pieceKey {
			at := owner(p)
			if c.now.files[p.file.name] != p.file {
				at = moved[at]
			}
			return pieceKey{at.dir, at.name + strings.TrimPrefix(p.name, owner(p).name), ""}
		}, marry)
	}
	pairByLikeness(old, now, (*statement).id, 1)
	pairByLikeness(old, now, (*statement).shaped, minShapeStatements)

	// A small function that was moved and edited has little left but its name and a string, which may have gone into a helper.
	pairIf(old, now, func(p *piece) string { return p.name }, func(old, now *piece) bool {
		return old.twin == nil && now.twin == nil && slices.ContainsFunc(first(old.body(), maxPassed), func(s *statement) bool {
			holds := func(p *piece) bool { return strings.Contains(p.shape, s.shape+"\n") }
			return s.telling && c.old.hasOnce(s) && slices.ContainsFunc(now.withHelpers(), holds)
		})
	}, marry)
}

// A scope is a package, or with a name a type and its methods.
type scope struct{ dir, name string }

func (p *piece) pkg() scope { return scope{dir: p.dir()} }

func (p *piece) receiver() scope {
	name, _, _ := strings.Cut(p.name, ".")
	if p.file.pkg == "" {
		name = p.name
	}
	return scope{p.dir(), name}
}

// moved returns where each scope went, if most of its pieces that are paired so far went to one other.
func (c *Change) moved(owner func(*piece) scope) map[scope]scope {
	sizes, votes := map[scope]int{}, map[[2]scope]int{}
	for _, p := range c.old.pieces {
		if p.name != "" && p.twin != nil {
			sizes[owner(p)]++
			votes[[2]scope{owner(p), owner(p.twin)}]++
		}
	}
	moved := map[scope]scope{}
	for way, count := range votes {
		if 2*count > sizes[way[0]] {
			moved[way[0]] = way[1]
		}
	}
	return moved
}

// maxHolders is the number of pieces past which a statement is too common to show where code came from.
// It is what keeps the search linear.
const maxHolders = 8

// pairByLikeness pairs the single pieces that share more than half of the code of each, and at least some statements.
func pairByLikeness(old, now []*piece, spelling func(*statement) string, least int) {
	holders, weights := map[string][]*piece{}, map[*piece]int{}
	for _, p := range old {
		weights[p] = weight(p.statements)
		for _, s := range p.statements {
			if list := holders[spelling(s)]; len(list) <= maxHolders && !slices.Contains(list, p) {
				holders[spelling(s)] = append(list, p)
			}
		}
	}
	for _, p := range now {
		var best *piece
		shared, count, counted := map[*piece]int{}, map[*piece]int{}, map[string]bool{}
		for _, s := range p.statements {
			if counted[spelling(s)] || len(holders[spelling(s)]) > maxHolders {
				continue
			}
			counted[spelling(s)] = true
			for _, other := range holders[spelling(s)] {
				shared[other], count[other] = shared[other]+len(s.text), count[other]+1
				if other.twin == nil && count[other] >= least && 2*shared[other] > weights[other] && shared[other] > shared[best] {
					best = other
				}
			}
		}
		if p.twin == nil && best != nil && 2*shared[best] > weight(p.statements) {
			marry(best, p)
		}
	}
}
