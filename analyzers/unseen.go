package analyzers

import (
	_ "embed"
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed unseen.md
var unseenDoc string

// unseenRule has most of its findings from the rules that meet something which they cannot judge.
var unseenRule = &rule.Rule{Name: finding.UnseenRule, Doc: unseenDoc}

// checkUnseen reports what is missing for all rules alike.
func checkUnseen(pass *rule.Pass) {
	pass.Flow.Lock()
	defer pass.Flow.Unlock()
	tell := func(at ast.Node, subject, format string, args ...any) {
		pass.Add(finding.Unseen(pass.Scope.Site(at), subject, format, args...))
	}
	for _, fn := range pass.Flow.Functions {
		if start := fn.Syntax.Pos(); fn.CutOff {
			tell(syntax.Span{From: start, To: start + token.Pos(len("func"))}, "bound",
				"this function has more values than idlint follows, so it and its calls are checked only in part; split it")
		}
	}
	if pass.Flow.TooDeep {
		tell(pass.Flow.Followed[0].Name, "depth", "a value in this package passes through more assignments than idlint follows; shorten the chain")
	}
	for _, file := range pass.Flow.Followed {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			if catalog.Roles(path) != nil && slices.Contains(pass.Scope.Unloaded, path) {
				tell(spec.Path, path, "%s cannot be loaded, so what this file does with it is not checked; add it to go.mod, and download it", path)
			}
		}
	}
}
