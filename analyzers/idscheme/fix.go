package idscheme

import (
	"go/ast"

	"github.com/idlint/idlint/analyzers/internal/rewrite"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/finding"
)

// fixSecret returns the fix for a secret that is minted right where it becomes one, or nil.
func fixSecret(batch *rewrite.Batch, sink *model.Sink) *finding.Fix {
	if e, ok := sink.Node.(ast.Expr); ok {
		return batch.Secret(e)
	}
	return nil
}
