package lineage

import (
	"path"
	"slices"
)

// A pieceKey holds what two pieces must share to be paired at one step.
type pieceKey struct{ place, name, code string }

// minShapeStatements is the size from which a shape alone shows that two pieces are one. Small functions are all alike.
const minShapeStatements = 5

// pairings are the steps of pairing, the surest first.
var pairings = []func(*piece) pieceKey{
	// It stayed, whatever was done to it.
	func(p *piece) pieceKey { return pieceKey{p.file.name, p.name, ""} },
	func(p *piece) pieceKey { return pieceKey{p.dir(), p.name, p.text} },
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
	moved := c.movedDirs()
	old, now = pairBy(old, now, func(p *piece) pieceKey {
		if c.now.files[p.file.name] == p.file {
			return pieceKey{p.dir(), p.name, ""}
		}
		return pieceKey{moved[p.dir()], p.name, ""}
	}, marry)
	pairByLikeness(old, now)
}

// movedDirs returns where each directory went, if most of the declarations of its changed files went to one other.
func (c *Change) movedDirs() map[string]string {
	sizes, votes := map[string]int{}, map[[2]string]int{}
	for _, p := range c.old.pieces {
		if p.name == "" {
			continue
		}
		sizes[p.dir()]++
		if p.twin != nil {
			votes[[2]string{p.dir(), p.twin.dir()}]++
		}
	}
	moved := map[string]string{}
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

// pairByLikeness pairs the pieces that share more than half of the code of each.
func pairByLikeness(old, now []*piece) {
	holders, weights := map[string][]*piece{}, map[*piece]int{}
	for _, p := range old {
		weights[p] = weight(p.statements)
		for _, s := range p.statements {
			if list := holders[s.id()]; len(list) <= maxHolders && !slices.Contains(list, p) {
				holders[s.id()] = append(list, p)
			}
		}
	}
	for _, p := range now {
		var best *piece
		shared, counted := map[*piece]int{}, map[string]bool{}
		for _, s := range p.statements {
			if counted[s.id()] || len(holders[s.id()]) > maxHolders {
				continue
			}
			counted[s.id()] = true
			for _, other := range holders[s.id()] {
				shared[other] += len(s.text)
				if other.twin == nil && 2*shared[other] > weights[other] && shared[other] > shared[best] {
					best = other
				}
			}
		}
		if best != nil && 2*shared[best] > weight(p.statements) {
			marry(best, p)
		}
	}
}
