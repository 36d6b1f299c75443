package inject

import (
	"slices"

	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// A Step is what the user can do by hand that lets the most findings go, for the places that it takes.
type Step struct {
	Obstacles []*index.Reason // each has a remedy
	Frees     int             // an estimate, since what the user writes may meet another obstacle
}

// A step is sought from each of the first maxStarts obstacles, and has at most maxObstacles.
const (
	maxStarts    = 3
	maxObstacles = 5
)

// nextStep takes away an obstacle that many findings name, solves their needs again, and goes on with the commonest that then shows.
// The best step frees the most findings for each of its places.
func (p *planner) nextStep(left []Left) (best Step) {
	var targets []Target
	for _, l := range left {
		targets = append(targets, l.Target)
	}
	starts := obstaclesOf(left)
	for _, start := range starts[:min(len(starts), maxStarts)] {
		var step Step
		for next := []*index.Reason{start}; len(next) > 0 && len(step.Obstacles) < maxObstacles; {
			p.waived[*next[0]] = true
			_, still := p.solve(targets)
			step, next = Step{append(slices.Clip(step.Obstacles), next[0]), len(left) - len(still)}, obstaclesOf(still)
			if step.Frees*max(len(best.Obstacles), 1) > best.Frees*len(step.Obstacles) {
				best = step
			}
		}
		clear(p.waived)
	}
	return best
}

// obstaclesOf returns the reasons of some findings that have a remedy, the commonest first.
func obstaclesOf(left []Left) (list []*index.Reason) {
	counts := map[index.Reason]int{}
	for _, l := range left {
		for _, reason := range l.Reasons {
			if counts[*reason]++; reason.Remedy != "" && counts[*reason] == 1 {
				list = append(list, reason)
			}
		}
	}
	slices.SortStableFunc(list, func(a, b *index.Reason) int { return counts[*b] - counts[*a] })
	return list
}
