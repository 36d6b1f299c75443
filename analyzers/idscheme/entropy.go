package idscheme

import (
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var entropyRule = &rule.Rule{Name: "idscheme/entropy", Check: checkEntropy}

func checkEntropy(pass *rule.Pass) {
	for _, draw := range pass.Flow.IDs.Draws() {
		minter := syntax.Quote(draw.Expr.Fun)
		built := pass.Flow.IDs.Rebuilt(draw)
		if built == nil {
			if shared := pass.Flow.IDs.Unguarded(draw); shared != nil {
				pass.Report(draw.Expr, draw.Callee.Symbol, "%s draws from %s with no lock, so concurrent calls can repeat an ID or panic; "+
					"hold a mutex around the call, or use crypto/rand in place of %s", minter, shared.Name(), syntax.Quote(draw.State))
			}
		} else if kind, _ := model.RoleOf[catalog.Source](built.Callee); kind == catalog.Node {
			pass.Report(draw.Expr, draw.Callee.Symbol, "%s uses a node that %s builds anew for each ID, so calls in one tick of the clock get the same ID; "+
				"build the node once, and share it", minter, built.Callee.Name())
		} else {
			pass.Report(draw.Expr, draw.Callee.Symbol, "%s draws from a source that %s seeds anew for each ID, so calls with one seed get the same ID; "+
				"draw from crypto/rand", minter, built.Callee.Name())
		}
	}
}
