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
	order int  // when it was last entered
	early bool // it was read while it was being computed
}

type cellState uint8

const (
	untried cellState = iota
	open              // being computed, or computed from a cell that is
	settled
)

const (
	// A cycle is evaluated once to find what enters it, and once to pass that round. It is evaluated again
	// while copies, as in a, b = b, a, still move. A string that grows, as in s += t, would never stop.
	minRounds, maxRounds = 2, 10
	// maxDepth bounds the chain of cells in progress, and so the stack.
	maxDepth = 50_000
)

// A solver evaluates cells, finding cycles as Tarjan's algorithm does. Each
// cell is computed at most maxRounds times, in an order that the source alone fixes.
type solver struct {
	clock, depth int
	oldest       int     // the order of the oldest open cell that the current computation has read
	waiting      []*Cell // computed from a cell that is still open
	stale        int     // counts the cells that gained a plain copy after they had been read
	// TooDeep says that maxDepth stopped a value from being followed.
	TooDeep bool
}

// Solve returns a cell's value, which compute gives unless it is known.
func (s *solver) Solve(c *Cell, compute func() value.Value) value.Value {
	switch {
	case c.state == settled:
		return c.value
	case c.state == open:
		s.oldest, c.early = min(s.oldest, c.order), true
		return c.value
	case s.depth == maxDepth:
		s.TooDeep = true
		return value.Opaque
	}
	outer, mark, stale := s.oldest, len(s.waiting), s.stale
	s.clock++
	s.depth++
	defer func() { s.depth-- }()
	c.state, c.order = open, s.clock
	for round := 1; ; round++ {
		before := c.value
		s.oldest, s.stale, c.early = math.MaxInt, stale, false
		c.value = compute()
		if c.early && copies(c.value) > copies(before) {
			s.stale++
		}
		if s.oldest < c.order {
			s.waiting = append(s.waiting, c)
			s.oldest = min(s.oldest, outer)
			return c.value
		}
		next := untried
		if s.oldest == math.MaxInt || round == maxRounds || round >= minRounds && s.stale == stale {
			next, s.stale = settled, stale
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

// copies counts the shapes that are one part.
func copies(v value.Value) int {
	n := 0
	for _, shape := range v {
		if len(shape) == 1 {
			n++
		}
	}
	return n
}
