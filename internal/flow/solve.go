package flow

import (
	"math"

	"github.com/idlint/idlint/internal/flow/value"
)

// A Cell holds a value that is computed on demand and may depend on itself:
// that of an assignment, a function's result or a field.
type Cell struct {
	value value.Value
	state cellState
	order int // when it was last entered
}

type cellState uint8

const (
	untried cellState = iota
	open              // being computed, or computed from a cell that is
	settled
)

const (
	// cycleRounds is how often a cycle is evaluated: once to find what enters it, once to pass that round.
	cycleRounds = 2
	// maxDepth bounds the chain of cells in progress, and so the stack.
	maxDepth = 50_000
)

// A solver evaluates cells, finding cycles as Tarjan's algorithm does. Each
// cell is computed at most cycleRounds times, in an order that the source alone fixes.
type solver struct {
	clock, depth int
	oldest       int     // the order of the oldest open cell that the current computation has read
	waiting      []*Cell // computed from a cell that is still open
	// CutOff counts how often a bound stopped a value from being followed.
	CutOff int
}

// Solve returns a cell's value, which compute gives unless it is known.
func (s *solver) Solve(c *Cell, compute func() value.Value) value.Value {
	switch {
	case c.state == settled:
		return c.value
	case c.state == open:
		s.oldest = min(s.oldest, c.order)
		return c.value
	case s.depth == maxDepth:
		s.CutOff++
		return value.Opaque
	}
	outer, mark := s.oldest, len(s.waiting)
	s.clock++
	s.depth++
	defer func() { s.depth-- }()
	c.state, c.order = open, s.clock
	for round := 1; ; round++ {
		s.oldest = math.MaxInt
		c.value = compute()
		if s.oldest < c.order {
			s.waiting = append(s.waiting, c)
			s.oldest = min(s.oldest, outer)
			return c.value
		}
		next := untried
		if s.oldest == math.MaxInt || round == cycleRounds {
			next = settled
		}
		for _, member := range s.waiting[mark:] {
			member.state = next
		}
		s.waiting = s.waiting[:mark]
		if next == settled {
			c.state, s.oldest = settled, outer
			return c.value
		}
	}
}
