package model

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
)

// SourceSteps is how many variables, helpers and wrappers may lie between a source of entropy and its use.
const SourceSteps = 6

// Drawn returns what a call reads from the clock or from a source of random data.
func (m *Package) Drawn(c *Call) value.Value {
	v := Unpredictable(c.Callee.Name())
	if HasRole[catalog.Clock](c.Callee) || IsMathRand(c.Callee) && c.Callee.Owner() != "ChaCha8" && !m.hasOwnSource(c.Recv) {
		return v.Mark(Guessable, Entropy)
	}
	return v
}

// IsMathRand reports whether a function is of math/rand, in any version.
func IsMathRand(c *Callee) bool {
	return c != nil && c.Func != nil && c.Func.Pkg() != nil && source.Within(c.Func.Pkg().Path(), "math/rand")
}

// hasOwnSource reports whether a generator of math/rand may be a front for something better: rand.New(cryptoSource{}).
func (m *Package) hasOwnSource(generator ast.Expr) bool {
	return generator != nil && len(m.sourcesOf(generator, SourceSteps)) > 0 && !m.isWeak(generator, SourceSteps)
}

// DrawsWeakly reports whether a minter is given math/rand as its entropy: ulid.MustNew(ms, rand.New(rand.NewSource(seed))).
func (m *Package) DrawsWeakly(c *Call) bool {
	draws, ok := RoleOf[catalog.Draws](c.Callee)
	return ok && c.Arg(draws.From) != nil && m.isWeak(c.Arg(draws.From), SourceSteps)
}

func (m *Package) isWeak(e ast.Expr, steps int) bool {
	return steps > 0 && slices.ContainsFunc(m.sourcesOf(e, steps), func(c *Call) bool {
		switch kind, _ := RoleOf[catalog.Source](c.Callee); kind {
		case catalog.Wrapping, catalog.Counting:
			return m.isWeak(c.Arg(0), steps-1)
		default:
			return kind != catalog.Node
		}
	})
}

// sourcesOf returns the calls that may have built a source: through variables, fields,
// the package's own functions and a struct around it, such as ulid.LockedMonotonicReader.
func (m *Package) sourcesOf(e ast.Expr, steps int) (sources []*Call) {
	seen := map[ast.Expr]bool{nil: true}
	var visit func(ast.Expr, int)
	visit = func(e ast.Expr, steps int) {
		if seen[e] || steps == 0 {
			return
		}
		seen[e] = true
		for _, origin := range m.Origins(e, 3) {
			if c := m.CallAt(origin); c != nil && HasRole[catalog.Source](c.Callee) {
				sources = append(sources, c)
			} else if c != nil && c.Body != nil {
				for _, returned := range m.Returns(c.Body) {
					visit(returned.From, steps-1)
				}
			} else if lit, ok := syntax.Pointee(origin).(*ast.CompositeLit); ok {
				for field, inner := range m.FieldsOf(lit) {
					if field.Embedded() {
						visit(inner, steps-1)
					}
				}
			}
		}
	}
	visit(e, steps)
	return sources
}

// Digested returns the value of a hash or a number that is computed from v. It cannot be guessed
// if more went into it than constants and guessable entropy: sha256.Sum256([]byte(key + now)).
func (m *Package) Digested(v value.Value) value.Value {
	hidden := func(p value.Part) bool { return p.Kind != value.Text && p.Kind != Entropy }
	if !slices.ContainsFunc(v, func(s value.Shape) bool { return s.Has(Entropy) && slices.ContainsFunc(s, hidden) }) {
		return m.Derive(v)
	}
	return m.Derive(v).Edit(func(p value.Part) value.Part {
		p.Traits &^= Guessable
		return p
	})
}

// OnlyGuessable reports whether a value has entropy, and all of it is the clock or math/rand.
func OnlyGuessable(v value.Value) bool {
	return v.Has(Entropy) && !slices.ContainsFunc(v.Parts(Entropy), func(p value.Part) bool { return !p.Has(Guessable) })
}
