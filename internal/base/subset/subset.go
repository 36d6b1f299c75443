// Package subset decides whether one regular expression or glob matches nothing that others do not.
// It lets the guard tell a narrowed pattern from a widened one.
package subset

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode"

	"github.com/idlint/idlint/internal/base/lists"
)

// maxSteps bounds the work. Past it the answer is no, which is the safe one.
const maxSteps = 2_000_000

// Regexp reports whether outer matches every whole string that inner does.
// It is false if either is not valid, or if they are too complex to compare.
func Regexp(inner, outer string) bool {
	if inner == outer {
		return true
	}
	in, out := compile(inner), compile(outer)
	if in == nil || out == nil {
		return false
	}
	// Both are run side by side over every string, in search of one that only inner takes.
	type state struct {
		in, out []uint32
		last    rune
	}
	runes, steps := alphabet(in, out), 0
	queue, seen := []state{{[]uint32{uint32(in.Start)}, []uint32{uint32(out.Start)}, -1}}, map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if accepts(in, s.in, s.last) && !accepts(out, s.out, s.last) {
			return false
		}
		for _, r := range runes {
			next := state{step(in, s.in, s.last, r, &steps), nil, r}
			if len(next.in) > 0 {
				next.out = step(out, s.out, s.last, r, &steps)
				if key := fmt.Sprint(next.in, next.out, syntax.IsWordChar(r), r == '\n'); !seen[key] {
					seen[key], queue = true, append(queue, next)
				}
			}
			if steps > maxSteps {
				return false
			}
		}
	}
	return true
}

func compile(expr string) *syntax.Prog {
	re, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil
	}
	prog, _ := syntax.Compile(re.Simplify()) // nil after an error
	return prog
}

// alphabet returns at least one character of each range that the programs treat alike.
func alphabet(progs ...*syntax.Prog) []rune {
	edges := []rune{0, '\n', '0', '9', 'A', 'Z', '_', 'a', 'z'}
	for _, prog := range progs {
		for _, inst := range prog.Inst {
			edges = append(edges, inst.Rune...)
			if len(inst.Rune) == 1 && syntax.Flags(inst.Arg)&syntax.FoldCase != 0 {
				for r := unicode.SimpleFold(inst.Rune[0]); r != inst.Rune[0]; r = unicode.SimpleFold(r) {
					edges = append(edges, r)
				}
			}
		}
	}
	runes := lists.Gather(edges, func(r rune) []rune { return []rune{r, min(r+1, unicode.MaxRune)} })
	slices.Sort(runes)
	return slices.Compact(runes)
}

// reach returns the instructions that read a character or match, which pcs lead to between two characters.
func reach(prog *syntax.Prog, pcs []uint32, last, next rune, steps *int) []*syntax.Inst {
	var found []*syntax.Inst
	seen := map[uint32]bool{}
	for todo := slices.Clone(pcs); len(todo) > 0; *steps++ {
		pc := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := &prog.Inst[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^syntax.EmptyOpContext(last, next) == 0 {
				todo = append(todo, inst.Out)
			}
		case syntax.InstFail:
		default:
			found = append(found, inst)
		}
	}
	return found
}

func accepts(prog *syntax.Prog, pcs []uint32, last rune) bool {
	return slices.ContainsFunc(reach(prog, pcs, last, -1, new(int)), func(inst *syntax.Inst) bool { return inst.Op == syntax.InstMatch })
}

func step(prog *syntax.Prog, pcs []uint32, last, next rune, steps *int) []uint32 {
	var after []uint32
	for _, inst := range reach(prog, pcs, last, next, steps) {
		if inst.Op != syntax.InstMatch && inst.MatchRune(next) {
			after = append(after, inst.Out)
		}
	}
	slices.Sort(after)
	return slices.Compact(after)
}
